import type { FOLLOWING_STATUSES } from "#contract/limits/api-enums.ts";
import type { ShowClock } from "./show-clock.ts";

/** How often `steer` is to be called. */
export const STEER_MS = 50;
/** A small error is made up by running this much faster or slower. */
const SLEW_SHARE = 0.1;

/** The external clock read `timeS` at local time `atMs`. */
export interface ClockReading {
  timeS: number;
  atMs: number;
  isRunning: boolean;
  /** The clock has just jumped, started or stopped: steer at once. */
  isCut?: boolean;
  /** The clock wraps to 0 after this long, as timecode does at midnight. */
  periodS?: number;
}

/** A clock that can be followed. */
export interface ClockSource {
  /** A larger error is corrected by seeking, a smaller one by slewing. */
  readonly jumpS: number;
  /** After this long without a reading, it counts as silent. */
  readonly silenceMs: number;
  /** Disabled in the settings. */
  readonly isOff?: boolean;
  /** A reading is undefined when the source reports no time. Returns the function that unsubscribes. */
  listen(onReading: (reading: ClockReading | undefined) => void): () => void;
}

/** What the clock reads at `nowMs`, plus `offsetS`. One that wraps is taken in the period nearest to `nearS`. */
export function timeOf(
  { timeS, atMs, isRunning, periodS }: ClockReading,
  nowMs: number,
  offsetS = 0,
  nearS = 0,
): number {
  const runS = timeS + offsetS + (isRunning ? (nowMs - atMs) / 1000 : 0);
  return periodS ? runS - periodS * Math.round((runS - nearS) / periodS) : runS;
}

type Rules = Pick<ClockSource, "jumpS" | "silenceMs">;

export type FollowingStatus = (typeof FOLLOWING_STATUSES)[number];

/** Locks the show clock to an external clock. While that is silent, a show that plays freewheels from the last reading. */
export class ClockFollower {
  reading: ClockReading | undefined;
  readonly #clock: ShowClock;
  readonly #source: Rules;

  constructor(clock: ShowClock, source: Rules) {
    this.#clock = clock;
    this.#source = source;
  }

  get status(): FollowingStatus {
    if (!this.reading) return "waiting";
    const { atMs, state } = this.#clock.read();
    if (atMs - this.reading.atMs <= this.#source.silenceMs) return "locked";
    // Freewheeling never starts the show: the countdown may have been called off.
    return state === "playing" ? "freewheeling" : "waiting";
  }

  /** Until the show's start. Unset unless the external clock is heard running towards it. */
  countdownS(offsetS: number): number | undefined {
    if (this.status !== "locked" || !this.reading?.isRunning) return undefined;
    const { atMs, durationS } = this.#clock.read();
    const timeS = timeOf(this.reading, atMs, offsetS, durationS / 2);
    return timeS < 0 ? -timeS : undefined;
  }

  /** Returns whether the clock started, paused or jumped. */
  steer(offsetS: number): boolean {
    if (this.status === "waiting") this.reading = undefined;
    if (!this.reading) return false;
    const clock = this.#clock;
    const head = clock.read();
    const wantedS = timeOf(this.reading, head.atMs, offsetS, head.durationS / 2);
    if (!this.reading.isRunning || wantedS < 0 || wantedS >= head.durationS) return this.#holdAt(wantedS);

    const errorS = wantedS - head.timeS;
    const isFar = Math.abs(errorS) > this.#source.jumpS;
    if (head.state === "playing" && !isFar) {
      const mostS = (SLEW_SHARE * STEER_MS) / 1000;
      clock.slew(Math.min(Math.max(errorS, -mostS), mostS));
      return false;
    }
    // The show clock reached the end slightly before the external one.
    if (head.timeS >= head.durationS && !isFar) return false;
    clock.seek(wantedS);
    clock.play();
    return true;
  }

  #holdAt(wantedS: number): boolean {
    const { state, timeS, durationS } = this.#clock.read();
    const heldS = Math.min(Math.max(wantedS, 0), durationS);
    if (state === "paused" && timeS === heldS) return false;
    this.#clock.pause();
    this.#clock.seek(heldS);
    return true;
  }
}
