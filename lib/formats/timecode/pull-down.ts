import type { TimecodeReading } from "./reading.ts";

/** Long enough for the 30 ms that pulled-down timecode loses to stand out from jitter. */
const MEASURED_MS = 30_000;
const PULL_DOWN_SPEED = 1000 / 1001;
const TOLERANCE = 0.0003;

/** Notices 23.976 and 29.97 non-drop, which have the labels of 24 and 30 and differ only in running 0.1% slow. */
export class PullDownDetector {
  isPulledDown = false;
  #first: TimecodeReading | undefined;

  hear(reading: TimecodeReading): void {
    const first = this.#first ?? reading;
    const elapsedMs = reading.atMs - first.atMs;
    this.#first = elapsedMs < MEASURED_MS ? first : reading;
    if (elapsedMs < MEASURED_MS) return;
    const speed = ((reading.timeS - first.timeS) * 1000) / elapsedMs;
    this.isPulledDown = [24, 30].includes(reading.rate) && Math.abs(speed - PULL_DOWN_SPEED) < TOLERANCE;
  }
}
