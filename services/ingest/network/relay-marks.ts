import { HEADER_BYTES, HeaderOffset, MAGIC } from "#formats/ldlink/format.ts";

/** Values of the reserved header byte. They keep clear of what stray memory tends to hold: 0xCC, 0xCD and 0xFF. */
const MARKS = { first: 0x80, count: 64 };
/** An echo is known as ours if it comes back within this time. A later one counts as another stage's packet. */
const ECHO_MS = 2000;

/** The mark that a stage's output has put on a datagram, or 0. */
export function markOn(datagram: Uint8Array): number {
  if (datagram.length < HEADER_BYTES || datagram[0] !== (MAGIC & 0xff)) return 0;
  const mark = datagram[HeaderOffset.reserved];
  return mark >= MARKS.first && mark < MARKS.first + MARKS.count ? mark : 0;
}

/**
 * Our output's loop-detection mark. Another stage may have picked the same one, so ours changes while it keeps coming
 * in: an echo follows the change, and the other stage does not.
 */
export class OwnMark {
  readonly #random: () => number;
  readonly #usedAtMs = new Float64Array(256).fill(Number.NEGATIVE_INFINITY);
  #mark: number;
  #foreignMark = 0;
  #drawnAtMs = Number.NEGATIVE_INFINITY;

  constructor(random: () => number) {
    this.#random = random;
    this.#mark = this.#draw();
  }

  /** The mark for a frame that is about to be sent. */
  use(nowMs: number): number {
    if (this.#mark === this.#foreignMark) this.#mark = this.#draw();
    this.#usedAtMs[this.#mark] = nowMs;
    return this.#mark;
  }

  isEcho(mark: number, nowMs: number): boolean {
    if (nowMs - this.#usedAtMs[mark] > ECHO_MS) {
      this.#foreignMark = mark;
      return false;
    }
    if (mark === this.#mark && nowMs - this.#drawnAtMs > ECHO_MS) {
      this.#mark = this.#draw();
      this.#drawnAtMs = nowMs;
    }
    return true;
  }

  #draw(): number {
    const all = Array.from({ length: MARKS.count }, (_, i) => MARKS.first + i);
    const free = all.filter((mark) => mark !== this.#mark && mark !== this.#foreignMark);
    return free[Math.floor(this.#random() * free.length)];
  }
}
