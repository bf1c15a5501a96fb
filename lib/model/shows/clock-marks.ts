import { countUpTo } from "#core/time/count-up-to.ts";

/** At `recordingS` the plan's clock read `planS`, and ran on at `rate` (0 while paused) until the next mark. */
export interface ClockMark {
  recordingS: number;
  /** Null while the show was stopped, so that there is nothing to compare. */
  planS: number | null;
  rate: number;
}

/** The mark that holds at a recording's time. `marks` are by time. */
export function markAt(marks: readonly ClockMark[], recordingS: number): ClockMark | undefined {
  return marks[countUpTo(marks, recordingS, (mark) => mark.recordingS) - 1];
}

/** Unset where there is nothing to compare. It may lie before the plan's start or past its end. */
export function planTimeAt(marks: readonly ClockMark[], recordingS: number): number | undefined {
  const mark = markAt(marks, recordingS);
  return mark && mark.planS !== null ? planTimeBy(mark, recordingS) : undefined;
}

/** Clocks that differ by less agree. */
const SAME_S = 0.02;

/**
 * For each clock mark, the later marks that may be corrections of it: up to the next stop, the last running one and the
 * longest running one. A clock that never ran has only its last mark.
 */
export function correctionsOf(marks: readonly ClockMark[], durationS: number): Map<ClockMark, ClockMark[]> {
  const corrections = new Map<ClockMark, ClockMark[]>();
  let last: ClockMark | undefined;
  let longest: { mark: ClockMark; forS: number } | undefined;
  for (let at = marks.length - 1; at >= 0; at--) {
    const mark = marks[at];
    if (mark.planS === null) {
      last = longest = undefined;
      continue;
    }
    const later = [...new Set([last, longest?.mark])].filter((other) => other !== undefined);
    const differs = (other: ClockMark): boolean =>
      other.rate !== mark.rate ||
      Math.abs(planTimeBy(other, mark.recordingS) - planTimeBy(mark, mark.recordingS)) > SAME_S;
    corrections.set(
      mark,
      later.filter(differs).filter(({ rate }) => rate > 0 || mark.rate === 0),
    );
    const forS = (marks.at(at + 1)?.recordingS ?? durationS) - mark.recordingS;
    if (!last || (last.rate === 0 && mark.rate > 0)) last = mark;
    if (mark.rate > 0 && forS > (longest?.forS ?? 0)) longest = { mark, forS };
  }
  return corrections;
}

/** By this mark's clock, run forwards or backwards. */
export function planTimeBy({ recordingS, planS, rate }: ClockMark, timeS: number): number {
  return (planS ?? Number.NaN) + (timeS - recordingS) * rate;
}
