/** A range of show time, and its frame rate. */
export interface Span {
  startS: number;
  endS: number;
  rateHz: number;
}

/** Keeps a rounding error from adding a frame. */
const SLACK_FRAMES = 1e-6;

export function frameCountOf({ startS, endS, rateHz }: Span): number {
  return Math.max(1, Math.ceil((endS - startS) * rateHz - SLACK_FRAMES));
}

/** Yields the results for 0 to `count` − 1 in order, with `depth` requests in flight. */
export async function* fetchAhead<T>(
  count: number,
  depth: number,
  request: (index: number) => Promise<T>,
): AsyncGenerator<T> {
  const pending: Promise<T>[] = [];
  for (let index = 0; index < count; index++) {
    while (pending.length <= depth && index + pending.length < count) {
      const answer = request(index + pending.length);
      // A failure is thrown when its result is awaited. This avoids an unhandled rejection if it never is.
      answer.catch(() => {});
      pending.push(answer);
    }
    yield* pending.splice(0, 1);
  }
}
