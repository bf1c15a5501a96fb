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
  return mark && mark.planS !== null ? mark.planS + (recordingS - mark.recordingS) * mark.rate : undefined;
}
