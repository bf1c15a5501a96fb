import { planTimeAt } from "#model/shows/clock-marks.ts";
import type { ComparedMark, ShowSnapshot } from "../recorder/context-sender.ts";

/** A clock that is further than this from where the last mark puts it gets a new one. At 10 m/s it is 10 cm. */
const TOLERANCE_S = 0.01;

/** A show that is on the clock in compare mode. */
export interface ComparedClock {
  snapshot: ShowSnapshot;
  maxDeviationM: number;
  timeS: number;
  /** 0 while paused. */
  rate: number;
}

/** Turns looks at the clock during one recording into marks. */
export class PlanMarkTracker {
  #last: ComparedMark | undefined;
  #hasBegun: boolean;

  /** A recording that is resumed has begun already. */
  constructor(hasBegun = false) {
    this.#hasBegun = hasBegun;
  }

  /** Returns a mark if that was news. */
  note(recordingS: number, clock: ComparedClock | undefined): ComparedMark | undefined {
    // The first look comes a moment after the recording's first frame.
    const atS = this.#hasBegun ? Math.max(0, recordingS) : 0;
    this.#hasBegun = true;
    if (this.#isExpected(recordingS, clock)) return undefined;
    if (clock) {
      const { timeS, rate, ...plan } = clock;
      this.#last = { recordingS: atS, planS: timeS - (recordingS - atS) * rate, rate, plan };
    } else this.#last = { recordingS: atS, planS: null, rate: 0, plan: undefined };
    return this.#last;
  }

  #isExpected(recordingS: number, clock: ComparedClock | undefined): boolean {
    const last = this.#last;
    if (!clock || !last?.plan) return !clock && !last?.plan;
    return (
      clock.snapshot === last.plan.snapshot &&
      clock.maxDeviationM === last.plan.maxDeviationM &&
      clock.rate === last.rate &&
      Math.abs(clock.timeS - (planTimeAt([last], recordingS) ?? Number.NaN)) <= TOLERANCE_S
    );
  }
}
