import { bytesOf, columnOf, MAX_DRONES } from "#core/drones/columns.ts";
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

/** The frame that is being put together. Of a repeated drone the last entry counts. It grows from nothing. */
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
    if (hasPositions) this.#positions.append(ids, count, positionWords);
    if (hasColors) this.#colors.append(ids, count, colors);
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
 * A row of 32-bit words for each of some drones. Rows are only appended, which is all that a sender with Sync needs.
 * Asked whether it has a drone, it indexes the rows added since, as a sparse set: an id's row counts only if that row
 * names the id, so emptying it is free. The loops keep fields in locals, as they run for two million drones a second.
 */
class DroneColumn {
  count = 0;
  readonly #wordsPerRow: number;
  #words = new Int32Array(0);
  #idOfRow = new Uint16Array(0);
  #rowOfId = new Uint16Array(0);
  #indexedRows = 0;

  constructor(wordsPerRow: number) {
    this.#wordsPerRow = wordsPerRow;
  }

  hasAny(ids: Uint16Array, count: number): boolean {
    this.#index();
    const idOfRow = this.#idOfRow;
    const rowOfId = this.#rowOfId;
    const rows = this.count;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      if (id < rowOfId.length && rowOfId[id] < rows && idOfRow[rowOfId[id]] === id) return true;
    }
    return false;
  }

  append(ids: Uint16Array, count: number, words: Int32Array): void {
    const width = this.#wordsPerRow;
    const firstRow = this.count;
    this.count += count;
    this.#idOfRow = withRoom(Uint16Array, this.#idOfRow, this.count);
    this.#words = withRoom(Int32Array, this.#words, this.count * width);
    this.#idOfRow.set(ids.subarray(0, count), firstRow);
    this.#words.set(words.subarray(0, count * width), firstRow * width);
    if (this.count > MAX_DRONES) this.#index();
  }

  take(): { ids: Uint16Array; bytes: Uint8Array } {
    const rows = this.count;
    this.count = this.#indexedRows = 0;
    return { ids: this.#idOfRow.subarray(0, rows), bytes: bytesOf(this.#words.subarray(0, rows * this.#wordsPerRow)) };
  }

  /** Leaves each drone one row, with its latest words. */
  #index(): void {
    const width = this.#wordsPerRow;
    const idOfRow = this.#idOfRow;
    let rows = this.#indexedRows;
    for (let from = rows; from < this.count; from++) {
      const id = idOfRow[from];
      if (id >= this.#rowOfId.length) this.#rowOfId = withRoom(Uint16Array, this.#rowOfId, id + 1);
      let row = this.#rowOfId[id];
      if (row >= rows || idOfRow[row] !== id) this.#rowOfId[id] = row = rows++;
      if (row === from) continue;
      idOfRow[row] = id;
      this.#words.copyWithin(row * width, from * width, (from + 1) * width);
    }
    this.count = this.#indexedRows = rows;
  }
}

function withRoom<T extends Uint16Array | Int32Array>(type: new (length: number) => T, array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new type(2 ** Math.ceil(Math.log2(length)));
  larger.set(array);
  return larger;
}
