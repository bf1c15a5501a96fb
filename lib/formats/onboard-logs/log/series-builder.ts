import type { Series } from "./onboard-log.ts";

/** Collects up to four values for each time. */
export class SeriesBuilder<Name extends string> {
  readonly #names: readonly Name[];
  readonly #width: number;
  /** Each row is a time and its values. */
  #rows = new Float64Array(0);
  #used = 0;

  constructor(...names: Name[]) {
    this.#names = names;
    this.#width = names.length + 1;
  }

  get length(): number {
    return this.#used / this.#width;
  }

  add(timeMs: number, first: number, second = 0, third = 0, fourth = 0): void {
    const at = this.#used;
    if (at + 5 > this.#rows.length) {
      const grown = new Float64Array(Math.max(64, 2 * at + 5));
      grown.set(this.#rows);
      this.#rows = grown;
    }
    // The next row overwrites what this series has no column for.
    const rows = this.#rows;
    rows[at] = timeMs;
    rows[at + 1] = first;
    rows[at + 2] = second;
    rows[at + 3] = third;
    rows[at + 4] = fourth;
    this.#used += this.#width;
  }

  /** NaN before the first row. */
  get lastTimeMs(): number {
    return this.#used > 0 ? this.#rows[this.#used - this.#width] : Number.NaN;
  }

  /** Of the row that was added last. */
  last(column = 0): number {
    return this.#used > 0 ? this.#rows[this.#used - this.#width + 1 + column] : Number.NaN;
  }

  finish<Column extends { [index: number]: number }>(type: new (length: number) => Column): Series<Name, Column> {
    const rows = this.#rows;
    const starts = new Uint32Array(this.length);
    let isSorted = true;
    for (let row = 1; row < starts.length; row++) {
      starts[row] = row * this.#width;
      isSorted &&= rows[starts[row]] >= rows[starts[row - 1]];
    }
    if (!isSorted) starts.sort((a, b) => rows[a] - rows[b] || a - b);
    const fill = <Values extends { [index: number]: number }>(values: Values, offset: number): Values => {
      for (let row = 0; row < starts.length; row++) values[row] = rows[starts[row] + offset];
      return values;
    };
    const columns = this.#names.map((name, index) => [name, fill(new type(starts.length), index + 1)]);
    return { timeMs: fill(new Float64Array(starts.length), 0), ...Object.fromEntries(columns) };
  }
}
