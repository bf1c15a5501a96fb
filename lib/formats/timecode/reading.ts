import { dayLengthS, frameLengthS, type TimecodeRate } from "#core/time/timecode.ts";

/** The timecode was `timeS` after 00:00:00:00 at the moment `atMs`. */
export interface TimecodeReading {
  timeS: number;
  rate: TimecodeRate;
  /** `winding` is backwards, or far from the speed of play. */
  motion: "running" | "winding" | "parked";
  atMs: number;
}

/** A time brought into the day, since labels begin again at midnight. */
export function timeOfDayS(timeS: number, rate: TimecodeRate): number {
  const dayS = dayLengthS(rate);
  return timeS - dayS * Math.floor(timeS / dayS);
}

/** The whole frames from one time to another, the short way round the day. */
export function framesBetween(fromS: number, toS: number, rate: TimecodeRate): number {
  const halfDayS = dayLengthS(rate) / 2;
  return Math.round((timeOfDayS(toS - fromS + halfDayS, rate) - halfDayS) / frameLengthS(rate));
}
