import type { ClockMark } from "#model/shows/clock-marks.ts";
import { formatUtcTime } from "#ui/language/date-time.ts";
import { rulerMarks } from "#ui/language/show-time.ts";

/** Its time is the recording's, whichever clock its label is of. */
export type Tick = { timeS: number; label: string };

interface View {
  startS: number;
  endS: number;
  widthPx: number;
}

/** Round times of the plan's clock, in the stretches in which that ran. */
export function showTicks(marks: readonly ClockMark[], { startS, endS, widthPx }: View): Tick[] {
  return marks.flatMap(({ recordingS, planS, rate }, at) => {
    const untilS = marks.at(at + 1)?.recordingS ?? endS;
    if (planS === null || rate <= 0 || untilS < startS || recordingS > endS) return [];
    return rulerMarks(planS + (startS - recordingS) * rate, planS + (endS - recordingS) * rate, widthPx)
      .filter(({ timeS }) => timeS >= 0)
      .map(({ timeS, label }) => ({ timeS: recordingS + (timeS - planS) / rate, label }))
      .filter(({ timeS }) => timeS >= recordingS && timeS < untilS);
  });
}

/** Round times of day. `zeroMs` is the recording's time 0. */
export function utcTicks(zeroMs: number, { startS, endS, widthPx }: View): Tick[] {
  const zeroS = zeroMs / 1000;
  // Its labels are longer than a show time's.
  return rulerMarks(zeroS + startS, zeroS + endS, widthPx * 0.8).map(({ timeS, label }) => ({
    timeS: timeS - zeroS,
    label: formatUtcTime(Math.round(timeS * 1000), label.split(".")[1]?.length),
  }));
}
