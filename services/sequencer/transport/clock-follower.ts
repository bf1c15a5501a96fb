import type { FOLLOWING_STATUSES } from "../../../lib/api/words.ts";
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
}

/** A clock that can be followed. */
export interface ClockSource {
  /** An error beyond this is jumped, not slewed. */
  readonly jumpS: number;
  /** After this long without a reading, it counts as silent. */
  readonly silenceMs: number;
  /** A reading is unset if the source says that it no longer has a time. Returns what ends the listening. */
  listen(onReading: (reading: ClockReading | undefined) => void): () => void;
}

export type FollowingStatus = (typeof FOLLOWING_STATUSES)[number];

/** Keeps the show clock at another clock's time. While that is silent, its last reading runs on. */
export class ClockFollower {
  reading: ClockReading | undefined;
  readonly #clock: ShowClock;
  readonly #source: Pick<ClockSource, "jumpS" | "silenceMs">;

  constructor(clock: ShowClock, source: Pick<ClockSource, "jumpS" | "silenceMs">) {
    this.#clock = clock;
    this.#source = source;
  }

  get status(): FollowingStatus {
    if (!this.reading) return "waiting";
    return this.#clock.read().atMs - this.reading.atMs > this.#source.silenceMs ? "freewheeling" : "locked";
  }

  /** Returns whether the clock was started, paused or cut. */
  steer(offsetS: number): boolean {
    if (!this.reading) return false;
    const { timeS, atMs, isRunning } = this.reading;
    const clock = this.#clock;
    const head = clock.read();
    const wantedS = timeS + offsetS + (isRunning ? (head.atMs - atMs) / 1000 : 0);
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
