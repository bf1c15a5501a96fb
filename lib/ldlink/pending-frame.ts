import { bytesOf, columnOf, MAX_DRONES } from "../columns/columns.ts";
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
  readonly #positions = new DroneColumn(3);
  readonly #colors = new DroneColumn(1);

  get isEmpty(): boolean {
    return this.#positions.count === 0 && this.#colors.count === 0;
  }

  /** Whether the entries bring some drone's position or colour a second time. */
  isRepeatedBy({ ids, count, hasPositions, hasColors }: Entries): boolean {
    return (hasPositions && this.#positions.hasAny(ids, count)) || (hasColors && this.#colors.hasAny(ids, count));
  }

  add({ ids, count, hasPositions, hasColors, positionWords, colors }: Entries): void {
    if (hasPositions) this.#positions.set(ids, count, positionWords);
    if (hasColors) this.#colors.set(ids, count, colors);
  }

  /** Hands over what has gathered, and starts afresh. */
  take(arrivedAtMs: number): Frame {
    const positions = this.#positions.take();
    const colors = this.#colors.take();
    return {
      arrivedAtMs,
      positionIds: positions.ids,
      positionsM: columnOf(Float32Array, positions.bytes),
      colorIds: colors.ids,
      colors: colors.bytes,
    };
  }
}

/**
 * A row of 32-bit words for each of some drones. It is a sparse set: an id's row counts only if that row names the id,
 * so emptying it is free. The loops keep fields in locals, as they run for two million drones a second.
 */
class DroneColumn {
  count = 0;
  readonly #wordsPerRow: number;
  #words = new Int32Array(0);
  #idOfRow = new Uint16Array(0);
  #rowOfId = new Uint16Array(0);

  constructor(wordsPerRow: number) {
    this.#wordsPerRow = wordsPerRow;
  }

  hasAny(ids: Uint16Array, count: number): boolean {
    const idOfRow = this.#idOfRow;
    const rowOfId = this.#rowOfId;
    const rows = this.count;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      if (id < rowOfId.length && rowOfId[id] < rows && idOfRow[rowOfId[id]] === id) return true;
    }
    return false;
  }

  set(ids: Uint16Array, count: number, words: Int32Array): void {
    this.#reserve(ids, count);
    const width = this.#wordsPerRow;
    const target = this.#words;
    const idOfRow = this.#idOfRow;
    const rowOfId = this.#rowOfId;
    const firstNewRow = this.count;
    let rows = firstNewRow;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      const row = rowOfId[id];
      if (row < rows && idOfRow[row] === id) continue;
      rowOfId[id] = rows;
      idOfRow[rows++] = id;
    }
    this.count = rows;

    if (rows - firstNewRow === count) {
      target.set(words.subarray(0, count * width), firstNewRow * width);
      return;
    }
    for (let i = 0; i < count; i++) {
      for (let word = 0; word < width; word++) target[rowOfId[ids[i]] * width + word] = words[i * width + word];
    }
  }

  take(): { ids: Uint16Array; bytes: Uint8Array } {
    const rows = this.count;
    this.count = 0;
    return { ids: this.#idOfRow.subarray(0, rows), bytes: bytesOf(this.#words.subarray(0, rows * this.#wordsPerRow)) };
  }

  #reserve(ids: Uint16Array, count: number): void {
    const rows = Math.min(this.count + count, MAX_DRONES);
    this.#idOfRow = withRoom(Uint16Array, this.#idOfRow, rows);
    this.#words = withRoom(Int32Array, this.#words, rows * this.#wordsPerRow);
    if (this.#rowOfId.length === MAX_DRONES) return;
    let highestId = 0;
    for (let i = 0; i < count; i++) if (ids[i] > highestId) highestId = ids[i];
    this.#rowOfId = withRoom(Uint16Array, this.#rowOfId, highestId + 1);
  }
}

function withRoom<T extends Uint16Array | Int32Array>(type: new (length: number) => T, array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new type(2 ** Math.ceil(Math.log2(length)));
  larger.set(array);
  return larger;
}
