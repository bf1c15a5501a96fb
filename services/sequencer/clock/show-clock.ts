import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { transportMessages } from "#contract/messages/transport.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type Playhead, RATE_RANGE, showTimeAt, type TimeRange } from "#core/time/playhead.ts";

const SHORTEST_LOOP_S = 0.1;
/** A longer nudge counts as a seek, which is a cut: consumers do not interpolate across it. */
export const LONGEST_SMOOTH_NUDGE_S = 0.25;

/** The show clock. Its time is computed from the last command and the monotonic clock `now`. */
export class ShowClock {
  #head: Playhead = { state: "stopped", timeS: 0, atMs: 0, rate: 1, loop: null, durationS: 0 };
  /** Counts seeks and stops. */
  seeks = 0;
  /** The target of the last seek. */
  soughtS = 0;
  /** Counts nudges that were too short to be seeks. */
  nudges = 0;
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** The current playhead. It pauses at the show's end, unless the show has no length. */
  read(): Playhead {
    const atMs = this.#now();
    const timeS = showTimeAt(this.#head, atMs);
    if (this.#head.state === "playing" && timeS >= this.#head.durationS && timeS > 0) {
      this.#head = { ...this.#head, state: "paused", timeS };
    }
    return { ...this.#head, timeS, atMs };
  }

  load(durationS: number): void {
    this.#change({ durationS, loop: null, rate: 1 });
    this.stop();
  }

  /** After an edit. A paused clock stays where it is, even past the end, so that keys can be added there. */
  resize(durationS: number): void {
    const { loop } = this.#head;
    const endS = Math.min(loop?.endS ?? 0, durationS);
    this.#change({ durationS, loop: loop && endS - loop.startS >= SHORTEST_LOOP_S ? { ...loop, endS } : null });
  }

  /** Restarts from the beginning if the clock is at the end. */
  play(): void {
    const { timeS, durationS, loop } = this.read();
    if (timeS >= durationS) this.seek(loop?.startS ?? 0);
    this.#change({ state: "playing" });
  }

  /** As if it had been playing from its present time since `atMs`. */
  playSince(atMs: number): void {
    this.#head = { ...this.#head, state: "playing", atMs };
    this.soughtS = this.read().timeS;
  }

  pause(): void {
    this.#change({ state: "paused" });
  }

  stop(): void {
    this.seeks++;
    this.soughtS = 0;
    this.#change({ state: "stopped", timeS: 0 });
  }

  /** Clamps the time to the show, unless `pastEnd` and the clock is not playing. A stopped clock becomes paused. */
  seek(timeS: number, { pastEnd = false } = {}): void {
    const { state, durationS } = this.read();
    this.seeks++;
    this.soughtS = Math.min(Math.max(timeS, 0), pastEnd && state !== "playing" ? SHOW_LIMITS.durationS : durationS);
    this.#change({ state: state === "playing" ? state : "paused", timeS: this.soughtS });
  }

  /** Like a seek, but a short one does not count as a cut. A playing clock stays in its loop. */
  nudge(byS: number): void {
    const { seeks } = this;
    const { state, timeS, loop } = this.read();
    const wantedS = timeS + byS;
    const wraps = state === "playing" && loop !== null && wantedS > loop.endS;
    this.seek(wraps ? loop.startS + ((wantedS - loop.startS) % (loop.endS - loop.startS)) : wantedS);
    if (wraps || state === "stopped" || Math.abs(byS) > LONGEST_SMOOTH_NUDGE_S) return;
    this.seeks = seeks;
    this.nudges++;
  }

  /** Adjusts a playing clock by a few milliseconds. A negative slew holds the time, so that it never runs backwards. */
  slew(byS: number): void {
    const head = this.read();
    if (head.state !== "playing") return;
    this.#head = byS > 0 ? { ...head, timeS: head.timeS + byS } : { ...head, atMs: head.atMs - byS * 1000 };
  }

  /** Throws a 400 and changes nothing if either is invalid. */
  adjust({ rate = this.#head.rate, loop = this.#head.loop }: { rate?: number; loop?: TimeRange | null }): void {
    const { durationS } = this.#head;
    if (!(rate >= RATE_RANGE.min && rate <= RATE_RANGE.max)) {
      throw new RequestFailure(400, transportMessages.playRateOutOfRange({ rate, ...RATE_RANGE }), { field: "rate" });
    }
    const range = loop && { startS: loop.startS, endS: Math.min(loop.endS, durationS) };
    if (range && !(range.startS >= 0 && range.endS - range.startS >= SHORTEST_LOOP_S - 1e-9)) {
      const [startS, endS, lengthS] = [loop.startS, loop.endS, durationS].map((timeS) => Number(timeS.toFixed(3)));
      const params = { startS, endS, leastS: SHORTEST_LOOP_S, durationS: lengthS };
      throw new RequestFailure(400, transportMessages.loopTooShort(params), { field: "loop" });
    }
    this.#change({ rate, loop: range });
  }

  /** A playing clock is never past its loop: a seek to there ends the loop, and anything else returns to its start. */
  #change(change: Partial<Playhead>): void {
    this.#head = { ...this.read(), ...change };
    const { state, timeS, loop } = this.#head;
    if (state !== "playing" || !loop || timeS <= loop.endS) return;
    if (change.timeS === undefined) this.seek(loop.startS);
    else this.#head = { ...this.#head, loop: null };
  }
}
