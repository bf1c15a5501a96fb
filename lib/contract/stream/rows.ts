import { MAX_DRONES } from "#core/drones/columns.ts";

const ALL_ROWS = Uint16Array.from({ length: MAX_DRONES }, (_, row) => row);

/** Rows 0 to `count - 1`. A drone's row is its place among the swarm's ascending ids. */
export function allRows(count: number): Uint16Array {
  return ALL_ROWS.subarray(0, count);
}

/** How the rows of a swarm move when drones join or leave it. */
export class RowChange {
  /** Ids. */
  readonly added: number[] = [];
  readonly removed: number[] = [];
  readonly addedRows: number[] = [];
  /** Runs of drones that stay: their row before, their row after, and how many they are. */
  readonly #runs: Array<{ from: number; to: number; length: number }> = [];

  constructor(before: Uint16Array, after: Uint16Array) {
    for (let from = 0, to = 0; from < before.length || to < after.length; ) {
      if (to === after.length || (from < before.length && before[from] < after[to])) {
        this.removed.push(before[from++]);
      } else if (from === before.length || after[to] < before[from]) {
        this.addedRows.push(to);
        this.added.push(after[to++]);
      } else {
        const run = { from, to, length: 0 };
        while (from < before.length && before[from] === after[to]) {
          from++;
          to++;
        }
        run.length = from - run.from;
        this.#runs.push(run);
      }
    }
  }

  /** Moves the rows of a column in place. Those of new drones become zero. */
  apply(column: Int32Array | Uint32Array | Float32Array | Float64Array, width = 1): void {
    const move = ({ from, to, length }: { from: number; to: number; length: number }): unknown =>
      column.copyWithin(to * width, from * width, (from + length) * width);
    // In this order no run is overwritten before it has moved.
    for (const run of this.#runs) if (run.to < run.from) move(run);
    for (const run of this.#runs.toReversed()) if (run.to > run.from) move(run);
    this.clearAdded(column, width);
  }

  clearAdded(column: Int32Array | Uint32Array | Float32Array | Float64Array, width = 1): void {
    for (const row of this.addedRows) for (let part = 0; part < width; part++) column[row * width + part] = 0;
  }
}
