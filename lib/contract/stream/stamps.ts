import { MAX_DRONES } from "#core/drones/columns.ts";
import { packPlane } from "./plane.ts";
import { allRows, type RowChange } from "./rows.ts";

const ages = new Int32Array(MAX_DRONES);

/** The timestamp of each drone's last position, or last packet. It tells which rows a frame must carry. */
export class Stamps {
  readonly #byRow = new Uint32Array(MAX_DRONES);
  readonly #rows = new Uint16Array(MAX_DRONES);
  /** The stamp that all drones share, if they do. */
  #shared: number | undefined;

  /** Takes a frame's stamps, one for each drone or one for all. Returns the rows that are new, restamped or changed. */
  update(
    stamps: Uint32Array,
    count: number,
    change: RowChange | undefined,
    hasChanged: (row: number) => boolean,
  ): Uint16Array {
    const byRow = this.#byRow;
    const sharedBefore = this.#shared;
    const stride = stamps.length === 1 ? 0 : 1;
    this.#shared = stride === 0 ? stamps[0] : undefined;
    if (sharedBefore !== undefined && this.#shared !== undefined && sharedBefore !== this.#shared) {
      byRow.fill(this.#shared, 0, count);
      return allRows(count);
    }

    change?.apply(byRow);
    for (const row of change?.addedRows ?? []) byRow[row] = ~stamps[row * stride];
    const rows = this.#rows;
    let found = 0;
    for (let row = 0; row < count; row++) {
      if (stamps[row * stride] === byRow[row] && !hasChanged(row)) continue;
      byRow[row] = stamps[row * stride];
      rows[found++] = row;
    }
    return rows.subarray(0, found);
  }

  packAges(rows: Uint16Array, nowStamp: number): Uint8Array {
    if (this.#shared === nowStamp) return new Uint8Array();
    const byRow = this.#byRow;
    for (let i = 0; i < rows.length; i++) ages[i] = nowStamp - byRow[rows[i]];
    return packPlane(ages, rows.length);
  }
}
