import type { FOLLOWING_STATUSES } from "#contract/limits/enums.ts";
import type { ShowClock } from "./show-clock.ts";

/** How often `steer` is to be called. */
export const STEER_MS = 50;
/** A small error is made up by running this much faster or slower. */
const SLEW_SHARE = 0.1;

/** Another clock read `timeS` at `atMs` on ours. */
export interface ClockReading {
  timeS: number;
  atMs: number;
  isRunning: boolean;
  /** It has just jumped, started or stopped, which should not wait for the next regular steering. */
  isCut?: boolean;
  /** It begins again at 0 after this long, as timecode does at midnight. */
  periodS?: number;
}

/** A clock that can be followed. */
export interface ClockSource {
  /** An error beyond this is jumped, not slewed. */
  readonly jumpS: number;
  /** After this long without a reading, it counts as silent. */
  readonly silenceMs: number;
  /** A show that is not playing when the source falls silent stays so: its countdown may have been called off. */
  readonly waitsInSilence?: boolean;
  /** It is switched off, and so cannot be heard. */
  readonly isOff?: boolean;
  /** A reading is unset if the source says that it no longer has a time. Returns what ends the listening. */
  listen(onReading: (reading: ClockReading | undefined) => void): () => void;
}

type Rules = Pick<ClockSource, "jumpS" | "silenceMs" | "waitsInSilence">;

export type FollowingStatus = (typeof FOLLOWING_STATUSES)[number];

/** Keeps the show clock at another clock's time. While that is silent, its last reading runs on. */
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
    return this.#source.waitsInSilence && state !== "playing" ? "waiting" : "freewheeling";
  }

  /** Returns whether the clock was started, paused or cut. */
  steer(offsetS: number): boolean {
    if (this.status === "waiting") this.reading = undefined;
    if (!this.reading) return false;
    const { timeS, atMs, isRunning, periodS } = this.reading;
    const clock = this.#clock;
    const head = clock.read();
    const runS = timeS + offsetS + (isRunning ? (head.atMs - atMs) / 1000 : 0);
    // Of a clock that goes round, the turn that is nearest to the show is meant.
    const wantedS = periodS ? runS - periodS * Math.round((runS - head.durationS / 2) / periodS) : runS;
    if (!isRunning || wantedS < 0 || wantedS >= head.durationS) return this.#holdAt(wantedS);

    const errorS = wantedS - head.timeS;
    const isFar = Math.abs(errorS) > this.#source.jumpS;
    if (head.state === "playing" && !isFar) {
      const mostS = (SLEW_SHARE * STEER_MS) / 1000;
      clock.slew(Math.min(Math.max(errorS, -mostS), mostS));
      return false;
    }
    // It has reached the end a moment before the other.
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
