import { MAX_LINE_BYTES } from "#contract/limits/skybrush-limits.ts";

const LINE_FEED = 0x0a;
const FIRST_CAPACITY = 64 * 1024;

/** Cuts a stream of bytes into lines. It never holds more than one line's limit. */
export class LineSplitter {
  readonly #maxBytes: number;
  /** One buffer, since a list of pieces would take far more than their bytes if each were tiny. */
  #held = Buffer.alloc(0);
  #length = 0;
  #isSkipping = false;

  constructor(maxBytes = MAX_LINE_BYTES) {
    this.#maxBytes = maxBytes;
  }

  /** Part of a line is waiting for its end. */
  get isInLine(): boolean {
    return this.#length > 0;
  }

  /** Gives each whole line; and `undefined` once for a line that is too long, as soon as that is known. */
  *split(chunk: Buffer): Generator<string | undefined> {
    for (let start = 0; start < chunk.length; ) {
      const feed = chunk.indexOf(LINE_FEED, start);
      const piece = chunk.subarray(start, feed < 0 ? chunk.length : feed);
      start += piece.length + 1;
      if (!this.#isSkipping && this.#length + piece.length > this.#maxBytes) {
        this.#isSkipping = true;
        this.#length = 0;
        yield undefined;
      }
      if (this.#isSkipping) {
        this.#isSkipping = feed < 0;
        continue;
      }
      this.#hold(piece);
      if (feed < 0) return;
      const line = this.#held.toString("utf8", 0, this.#length);
      this.#length = 0;
      yield line;
    }
  }

  #hold(piece: Buffer): void {
    const length = this.#length + piece.length;
    if (length > this.#held.length) {
      const larger = Buffer.allocUnsafe(Math.min(Math.max(2 * length, FIRST_CAPACITY), this.#maxBytes));
      this.#held.copy(larger, 0, 0, this.#length);
      this.#held = larger;
    }
    piece.copy(this.#held, this.#length);
    this.#length = length;
  }
}
