import { type ClockMark, planTimeAt } from "../../../lib/shows/clock-marks.ts";

/** A clock that is further than this from where the last mark puts it gets a new one. At 10 m/s it is 10 cm. */
const TOLERANCE_S = 0.01;

/** A show that is on the clock in compare mode. */
export interface ComparedClock {
  showId: string;
  timeS: number;
  /** 0 while paused. */
  rate: number;
}

/** What the clock did during one recording. It keeps to the first show that runs. */
export class FlightLog {
  showId: string | undefined;
  marks: ClockMark[] = [];
  #hasBegun = false;

  /** Goes on from what was stored of a recording that broke off at `afterS`. Nothing is compared during the gap. */
  static resumed(stored: { showId: string; marks: ClockMark[] } | undefined, afterS: number): FlightLog {
    const log = new FlightLog();
    log.#hasBegun = afterS > 0;
    if (!stored || afterS === 0) return log;
    log.showId = stored.showId;
    log.marks = stored.marks.filter(({ recordingS }) => recordingS <= afterS);
    log.marks.push({ recordingS: afterS + TOLERANCE_S, planS: null, rate: 0 });
    return log;
  }

  /** Returns whether that was news. */
  note(recordingS: number, clock: ComparedClock | undefined): boolean {
    // The first look comes a moment after the recording's first frame.
    const atS = this.#hasBegun ? recordingS : 0;
    this.#hasBegun = true;
    if (clock && clock.showId !== this.showId && this.marks.every(({ rate }) => rate === 0)) {
      this.showId = clock.showId;
      this.marks = [];
    }
    const expectedS = planTimeAt(this.marks, recordingS);
    if (!clock || clock.showId !== this.showId) {
      if (expectedS !== undefined) this.marks.push({ recordingS, planS: null, rate: 0 });
      return expectedS !== undefined;
    }
    const { timeS, rate } = clock;
    const isExpected = expectedS !== undefined && Math.abs(timeS - expectedS) <= TOLERANCE_S;
    if (isExpected && rate === this.marks.at(-1)?.rate) return false;
    this.marks.push({ recordingS: atS, planS: timeS - (recordingS - atS) * rate, rate });
    return true;
  }
}
