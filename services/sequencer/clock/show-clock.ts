import { RequestFailure } from "#core/errors/request-failure.ts";
import { type Playhead, RATE_RANGE, showTimeAt, type TimeRange } from "#core/time/playhead.ts";

const SHORTEST_LOOP_S = 0.1;
/** A longer nudge is a cut. */
export const LONGEST_SMOOTH_NUDGE_S = 0.25;

/** The one show clock. Its time is derived from the last command, on the monotonic clock that it is given. */
export class ShowClock {
  #head: Playhead = { state: "stopped", timeS: 0, atMs: 0, rate: 1, loop: null, durationS: 0 };
  /** Grows whenever the time jumps by command. */
  seeks = 0;
  /** Where the last of those went. */
  soughtS = 0;
  /** Grows with every nudge that is no cut. */
  nudges = 0;
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** As of now. A clock that has reached the show's end is paused there; a still formation has none to reach. */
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

  /** From the start, if it is at the end. */
  play(): void {
    const { timeS, durationS, loop } = this.read();
    if (timeS >= durationS) this.seek(loop?.startS ?? 0);
    this.#change({ state: "playing" });
  }

  pause(): void {
    this.#change({ state: "paused" });
  }

  stop(): void {
    this.seeks++;
    this.soughtS = 0;
    this.#change({ state: "stopped", timeS: 0 });
  }

  /** A time outside the show means its nearer end. A stopped clock pauses there. */
  seek(timeS: number): void {
    const { state, durationS } = this.read();
    this.seeks++;
    this.soughtS = Math.min(Math.max(timeS, 0), durationS);
    this.#change({ state: state === "playing" ? state : "paused", timeS: this.soughtS });
  }

  /** Like a seek, but a short one is no cut. */
  nudge(byS: number): void {
    const { seeks } = this;
    const { state, timeS } = this.read();
    this.seek(timeS + byS);
    if (state === "stopped" || Math.abs(byS) > LONGEST_SMOOTH_NUDGE_S) return;
    this.seeks = seeks;
    this.nudges++;
  }

  /** Moves a playing clock by a few milliseconds. To lose time it waits, so that it never runs backwards. */
  slew(byS: number): void {
    const head = this.read();
    if (head.state !== "playing") return;
    this.#head = byS > 0 ? { ...head, timeS: head.timeS + byS } : { ...head, atMs: head.atMs - byS * 1000 };
  }

  /** Changes both or, throwing a 400, neither. */
  adjust({ rate = this.#head.rate, loop = this.#head.loop }: { rate?: number; loop?: TimeRange | null }): void {
    const { durationS } = this.#head;
    if (!(rate >= RATE_RANGE.min && rate <= RATE_RANGE.max)) {
      throw new RequestFailure(400, `rate is ${rate}. Give a number from ${RATE_RANGE.min} to ${RATE_RANGE.max}.`);
    }
    const range = loop && { startS: loop.startS, endS: Math.min(loop.endS, durationS) };
    if (range && !(range.startS >= 0 && range.endS - range.startS >= SHORTEST_LOOP_S - 1e-9)) {
      throw new RequestFailure(
        400,
        `loop is ${loop?.startS} to ${loop?.endS} s. Give at least ${SHORTEST_LOOP_S} s of the show's ${durationS} s.`,
      );
    }
    this.#change({ rate, loop: range });
  }

  #change(change: Partial<Playhead>): void {
    this.#head = { ...this.read(), ...change };
  }
}
