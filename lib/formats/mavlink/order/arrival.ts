import type { Place } from "./position-history.ts";

/** One position as it arrives. */
export interface Arrival {
  /** The aircraft's own clock; 0 if the message has none. */
  clockMs: number;
  place: Place;
  /** Of its frame. */
  sequence: number;
  checksum: number;
  sender: string;
  nowMs: number;
}

export type Novelty =
  | "new"
  /** New, and the first since the aircraft or its clock has started again. */
  | "restart"
  /** The same as the latest. */
  | "repeat"
  /** Older than the latest. */
  | "late"
  /** From a second aircraft with this id. */
  | "rival";

/** A link that has brought no new position for this long no longer leads. */
export const LEAD_MS = 1500;
/** A longer pause ends a `Run`. */
export const PAUSE_MS = 3000;
const LASTING = { ms: 1000, arrivals: 3 };

/** Consecutive positions that were all older than the latest. */
export class Run {
  #startedAtMs = 0;
  #heardAtMs = Number.NEGATIVE_INFINITY;
  #clockMs = 0;
  #arrivals = 0;

  /** It has lasted too long to be one stray packet or one burst. */
  get hasLasted(): boolean {
    return this.#arrivals >= LASTING.arrivals && this.#heardAtMs - this.#startedAtMs >= LASTING.ms;
  }

  isOn(nowMs: number): boolean {
    return nowMs - this.#heardAtMs <= PAUSE_MS;
  }

  /** Whether new positions, the latest at `takenAtMs`, have gone on beside it. */
  overlaps(takenAtMs: number): boolean {
    return takenAtMs > this.#startedAtMs;
  }

  hear({ clockMs, nowMs }: Arrival): void {
    // A third link may be further behind than the second, but a clock that has halved is a reboot.
    if (!this.isOn(nowMs) || clockMs < this.#clockMs / 2) [this.#startedAtMs, this.#arrivals] = [nowMs, 0];
    this.#heardAtMs = nowMs;
    this.#clockMs = clockMs;
    this.#arrivals++;
  }
}
