import type { TelemetrySamples } from "#contract/telemetry/samples.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { type Column, storedValue } from "./aircraft-columns.ts";
import { DeltaColumn } from "./delta-column.ts";

type Layout = ReadonlyArray<Pick<Column, "name" | "scale">>;

/** The stored values of every aircraft from one key to the next, which an encoder and its decoder keep in step. */
export class AircraftLanes {
  readonly ids: Uint16Array;
  readonly columns: ReadonlyMap<string, { scale: number; lane: DeltaColumn }>;
  /** By id; −1 for none. */
  readonly rowOf = new Int32Array(MAX_DRONES).fill(-1);
  readonly #rows: Uint16Array;

  constructor(ids: Uint16Array, layout: Layout) {
    this.ids = ids;
    this.#rows = ids.map((_, row) => row);
    for (let row = 0; row < ids.length; row++) this.rowOf[ids[row]] = row;
    this.columns = new Map(layout.map(({ name, scale }) => [name, { scale, lane: new DeltaColumn(32, ids.length) }]));
  }

  /** `columns` are those of the layout. */
  encode(columns: Column[], isKey: boolean): Uint8Array {
    const rows = this.#rows;
    const out = new Uint8Array(DeltaColumn.mostBytes(rows.length) * columns.length);
    const stored = new Int32Array(rows.length);
    const lanes = [...this.columns.values()];
    let at = 0;
    for (const [place, { values, scale, noise, unknown }] of columns.entries()) {
      const { lane } = lanes[place];
      const { last } = lane;
      const band = isKey ? 0 : Math.round(noise * (scale || 1));
      for (let row = 0; row < rows.length; row++) {
        const value = storedValue(values[row], scale);
        const isNoise = Math.abs(value - last[row]) <= band && value !== unknown && last[row] !== unknown;
        stored[row] = isNoise ? last[row] : value;
      }
      at = lane.encode(rows, { values: stored, first: 0, stride: 1 }, isKey, out, at);
    }
    return out.slice(0, at);
  }

  decode(bytes: Uint8Array): void {
    let at = 0;
    for (const { lane } of this.columns.values()) at = lane.decode(this.#rows, bytes, at);
  }

  change(samples: TelemetrySamples): void {
    for (const [name, { ids, values }] of Object.entries(samples)) {
      const column = this.columns.get(name);
      for (let at = 0; column && at < ids.length; at++) {
        const row = this.rowOf[ids[at]];
        if (row >= 0) column.lane.last[row] = storedValue(values[at], column.scale);
      }
    }
  }
}
