import { bytesOf } from "../columns/columns.ts";
import type { Entries } from "./entries.ts";

/** One sender's frame. The columns are reused as soon as the callback that was handed them returns. */
export interface Frame {
  /** When its last packet arrived. */
  arrivedAtMs: number;
  positionIds: Uint16Array;
  /** North, east and up for each of `positionIds`. */
  positionsM: Float32Array;
  colorIds: Uint16Array;
  /** Red, green, blue and brightness for each of `colorIds`. */
  colors: Uint8Array;
}

/** The frame that is being put together. It holds each drone once, and grows with the fleet from nothing. */
export class PendingFrame {
  readonly #placed = new Rows();
  readonly #colored = new Rows();
  #positionsM = new Float32Array(0);
  #colors = new Int32Array(0);

  get isEmpty(): boolean {
    return this.#placed.count === 0 && this.#colored.count === 0;
  }

  /** Whether the entries bring some drone's position or colour a second time. */
  isRepeatedBy({ ids, count, hasPositions, hasColors }: Entries): boolean {
    return (hasPositions && this.#placed.hasAny(ids, count)) || (hasColors && this.#colored.hasAny(ids, count));
  }

  add(entries: Entries): void {
    if (entries.hasPositions) this.#addPositions(entries);
    if (entries.hasColors) this.#addColors(entries);
  }

  /** Hands over what has gathered, and starts afresh. */
  take(arrivedAtMs: number): Frame {
    const positionIds = this.#placed.take();
    const colorIds = this.#colored.take();
    return {
      arrivedAtMs,
      positionIds,
      positionsM: this.#positionsM.subarray(0, positionIds.length * 3),
      colorIds,
      colors: bytesOf(this.#colors.subarray(0, colorIds.length)),
    };
  }

  #addPositions({ ids, count, positionsM }: Entries): void {
    const rows = this.#placed;
    this.#positionsM = withRoom(Float32Array, this.#positionsM, (rows.count + count) * 3);
    const target = this.#positionsM;
    for (let i = 0; i < count; i++) {
      const at = rows.claim(ids[i]) * 3;
      target[at] = positionsM[i * 3];
      target[at + 1] = positionsM[i * 3 + 1];
      target[at + 2] = positionsM[i * 3 + 2];
    }
  }

  #addColors({ ids, count, colors }: Entries): void {
    const rows = this.#colored;
    this.#colors = withRoom(Int32Array, this.#colors, rows.count + count);
    const target = this.#colors;
    for (let i = 0; i < count; i++) target[rows.claim(ids[i])] = colors[i];
  }
}

/** Gives each drone a row. It is a sparse set: an id's row counts only if the row names the id, so emptying is free. */
class Rows {
  count = 0;
  #idOfRow = new Uint16Array(0);
  #rowOfId = new Uint16Array(0);

  hasAny(ids: Uint16Array, count: number): boolean {
    for (let i = 0; i < count; i++) if (this.#has(ids[i])) return true;
    return false;
  }

  claim(id: number): number {
    if (this.#has(id)) return this.#rowOfId[id];
    if (id >= this.#rowOfId.length) this.#rowOfId = withRoom(Uint16Array, this.#rowOfId, id + 1);
    if (this.count === this.#idOfRow.length) this.#idOfRow = withRoom(Uint16Array, this.#idOfRow, this.count + 1);
    this.#rowOfId[id] = this.count;
    this.#idOfRow[this.count] = id;
    return this.count++;
  }

  take(): Uint16Array {
    const ids = this.#idOfRow.subarray(0, this.count);
    this.count = 0;
    return ids;
  }

  #has(id: number): boolean {
    if (id >= this.#rowOfId.length) return false;
    const row = this.#rowOfId[id];
    return row < this.count && this.#idOfRow[row] === id;
  }
}

function withRoom<T extends Uint16Array | Int32Array | Float32Array>(
  type: new (length: number) => T,
  array: T,
  length: number,
): T {
  if (length <= array.length) return array;
  const larger = new type(2 ** Math.ceil(Math.log2(length)));
  larger.set(array);
  return larger;
}
