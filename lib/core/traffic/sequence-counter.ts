/** What a sequence number says about its packet. */
export type Arrival =
  /** The first, or the first after a silence. */
  | "first"
  | "next"
  /** Numbers were passed over. */
  | "gap"
  /** It fills an earlier gap. */
  | "late"
  | "duplicate"
  /** Another packet has just had this number, which a true counter never allows. */
  | "clash";

/** After this much silence a sender may have restarted, so a jump in its numbers is not loss. */
export const RESTART_SILENCE_MS = 1000;

const NUMBERS = 256;
/** A number up to this far behind the newest is a late packet, never a gap of almost 256. */
const NEAR_BEHIND = 16;

const UNSEEN = 0;
const MISSING = 1;
const FIRST_MARK = 2;

/** Follows one counter that wraps at 256, and counts the numbers that never arrive. */
export class SequenceCounter {
  lost = 0;
  /** For each number: `UNSEEN`, `MISSING`, or a mark made from the fingerprint of the packet that bore it. */
  readonly #marks = new Uint8Array(NUMBERS);
  /** Not NaN before the first, which would make all arithmetic on it floating-point. */
  #newest: number | undefined;
  #heardAtMs = Number.NEGATIVE_INFINITY;
  readonly #restartSilenceMs: number;

  constructor(restartSilenceMs = RESTART_SILENCE_MS) {
    this.#restartSilenceMs = restartSilenceMs;
  }

  /** Restarts the counter, so that a jump to the next number is not loss. */
  restart(): void {
    this.#heardAtMs = Number.NEGATIVE_INFINITY;
  }

  /** `fingerprint` is any non-negative hash of the packet. It tells a duplicate from a gap of over 128. */
  observe(sequence: number, fingerprint: number, nowMs: number): Arrival {
    const marks = this.#marks;
    const mark = FIRST_MARK + (fingerprint % (NUMBERS - FIRST_MARK));
    const newest = this.#newest ?? sequence;
    const ahead = (sequence - newest + NUMBERS) % NUMBERS;
    const isRestart = nowMs - this.#heardAtMs >= this.#restartSilenceMs;
    this.#heardAtMs = nowMs;

    if (isRestart) {
      marks.fill(UNSEEN);
    } else if (ahead === 0 || ahead >= NUMBERS / 2) {
      if (marks[sequence] === mark) return "duplicate";
      if (this.fill(sequence, mark)) return "late";
      if (ahead === 0 || ahead >= NUMBERS - NEAR_BEHIND) return marks[sequence] === UNSEEN ? "first" : "clash";
    }
    if (!isRestart) {
      for (let step = 1; step < ahead; step++) marks[(newest + step) % NUMBERS] = MISSING;
      this.lost += ahead - 1;
    }
    marks[sequence] = mark;
    this.#newest = sequence;
    if (ahead === 1) return "next";
    return isRestart ? "first" : "gap";
  }

  isMissing(sequence: number): boolean {
    return this.#marks[sequence] === MISSING;
  }

  /** Stops counting this number as lost, and returns whether it was. */
  fill(sequence: number, mark = FIRST_MARK): boolean {
    if (!this.isMissing(sequence)) return false;
    this.#marks[sequence] = mark;
    this.lost--;
    return true;
  }
}
