/** Reads bytes and LEB128 numbers in order, and refuses to run past the end. */
export class ByteReader {
  offset = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.offset >= this.#bytes.length;
  }

  byte(): number {
    return this.#bytes[this.skip(1)];
  }

  varint(): number {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.byte();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
    throw new RangeError("a number in a frame is too long");
  }

  /** Returns the offset of the skipped bytes. */
  skip(length: number): number {
    if (this.offset + length > this.#bytes.length) throw new RangeError("a frame is cut short");
    this.offset += length;
    return this.offset - length;
  }
}

/** Writes an unsigned LEB128 number, and returns the offset after it. */
export function writeVarint(out: Uint8Array, offset: number, value: number): number {
  let end = offset;
  let rest = value >>> 0;
  for (; rest > 0x7f; rest >>>= 7) out[end++] = rest | 0x80;
  out[end++] = rest;
  return end;
}
