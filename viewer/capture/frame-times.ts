import { numberFromText } from "../language/quantities.ts";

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

/** Seconds from `75.5`, `1:15.5` or `0:01:15.5`. NaN for anything else. */
export function timeFromText(text: string): number {
  const parts = text.normalize("NFKC").split(":").map(numberFromText);
  const isClock = parts.length <= 3 && parts.every((part, index) => part >= 0 && (index === 0 || part < 60));
  return isClock ? parts.reduce((timeS, part) => timeS * 60 + part) : NaN;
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
