/** A stretch of show time, and how often it is photographed. */
export interface Span {
  startS: number;
  endS: number;
  rateHz: number;
}

/** Keeps a length that is a whole number of frames, but for rounding, from gaining one. */
const SLACK_FRAMES = 1e-6;

export function frameCountOf({ startS, endS, rateHz }: Span): number {
  return Math.max(1, Math.ceil((endS - startS) * rateHz - SLACK_FRAMES));
}

/** The answers for 0 to `count` − 1, in order, with `depth` requests under way while the caller works on one. */
export async function* fetchAhead<T>(
  count: number,
  depth: number,
  request: (index: number) => Promise<T>,
): AsyncGenerator<T> {
  const pending: Promise<T>[] = [];
  for (let index = 0; index < count; index++) {
    while (pending.length <= depth && index + pending.length < count) {
      const answer = request(index + pending.length);
      // A failure is thrown in its turn. If that never comes, nobody needs to hear of it.
      answer.catch(() => {});
      pending.push(answer);
    }
    yield* pending.splice(0, 1);
  }
}
