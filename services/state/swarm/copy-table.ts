/** Over a second of 10,000 drones' reports. A copy that follows its original takes its slot out again. */
const SLOT_BITS = 19;

/** Finds a report that another ingest has given already, by a hash of its content. A newer one may displace it. */
export class CopyTable {
  readonly #hashes = new Int32Array(2 ** SLOT_BITS);
  readonly #ingests = new Uint16Array(2 ** SLOT_BITS);
  readonly #senders = new Array<string>(2 ** SLOT_BITS).fill("");

  /** Returns the sender of the original, as its ingest names it, or notes this one as an original. Ingests count from 1. */
  match(hash: number, ingest: number, sender: string): string | undefined {
    const slot = hash >>> (32 - SLOT_BITS);
    const first = this.#ingests[slot];
    if (first !== 0 && first !== ingest && this.#hashes[slot] === hash) {
      this.#ingests[slot] = 0;
      return this.#senders[slot];
    }
    this.#hashes[slot] = hash;
    this.#ingests[slot] = ingest;
    this.#senders[slot] = sender;
    return undefined;
  }

  /** As `match`, for a whole frame: by most of one drone in 32. Their ids choose them, so every ingest's are the same. */
  matchSample(ids: Uint16Array, words: Int32Array, ingest: number, sender: string): string | undefined {
    const width = words.length / ids.length;
    let original: string | undefined;
    let majority = 0;
    for (let row = 0; row < ids.length; row++) {
      if (Math.imul(ids[row], 0x9e3779b1) >>> 27 !== 0) continue;
      const found = this.match(hashOfRow(ids[row], words, row, width), ingest, sender);
      original ??= found;
      majority += found === undefined ? -1 : 1;
    }
    return majority > 0 ? original : undefined;
  }
}

/** A hash of a drone's id and of its row, which is `width` words long. */
export function hashOfRow(id: number, words: ArrayLike<number>, row: number, width: number): number {
  let hash = Math.imul(id + 1, 0x9e3779b1) ^ width;
  for (let at = row * width; at < (row + 1) * width; at++) {
    hash = Math.imul(hash ^ words[at], 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return Math.imul(hash, 0xc2b2ae35);
}
