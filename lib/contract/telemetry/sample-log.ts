import { bytesOf } from "#core/drones/columns.ts";
import { TELEMETRY_FIELDS, type TelemetryName } from "./fields.ts";
import type { WireSamples } from "./samples.ts";

const FIRST_CAPACITY = 512;
const INDEXES = new Map(TELEMETRY_FIELDS.map(({ name }, index) => [name, index]));
const UNKNOWNS = Float64Array.from(TELEMETRY_FIELDS, ({ unknown }) => unknown);

/** Samples of all fields in order of arrival. A large fleet gives a million a second, too many for a list for each field. */
export class SampleLog {
  /** The field's index above the drone's 16-bit id. */
  #keys = new Int32Array(FIRST_CAPACITY);
  #values = new Float64Array(FIRST_CAPACITY);
  #length = 0;
  readonly #counts = new Uint32Array(TELEMETRY_FIELDS.length);

  /** NaN stands for the field's own value for unknown. */
  add(name: TelemetryName, id: number, value: number): void {
    const field = INDEXES.get(name) as number;
    if (this.#length === this.#keys.length) this.#grow();
    this.#keys[this.#length] = (field << 16) | id;
    this.#values[this.#length++] = Number.isNaN(value) ? UNKNOWNS[field] : value;
    this.#counts[field]++;
  }

  /** Sorts them by field, and keeps their order within each. */
  toWire(): WireSamples {
    const counts = this.#counts;
    const nextRows = new Uint32Array(counts.length);
    for (let field = 1; field < counts.length; field++) nextRows[field] = nextRows[field - 1] + counts[field - 1];
    const ids = new Uint16Array(this.#length);
    const values = new Float64Array(this.#length);
    for (let at = 0; at < ids.length; at++) {
      const row = nextRows[this.#keys[at] >> 16]++;
      ids[row] = this.#keys[at] & 0xffff;
      values[row] = this.#values[at];
    }
    return {
      sampleFields: TELEMETRY_FIELDS.filter((_, field) => counts[field] > 0).map(({ name }) => name),
      sampleCounts: bytesOf(counts.filter((count) => count > 0)),
      sampleIds: bytesOf(ids),
      sampleValues: bytesOf(values),
    };
  }

  #grow(): void {
    const [keys, values] = [this.#keys, this.#values];
    this.#keys = new Int32Array(4 * keys.length);
    this.#values = new Float64Array(4 * values.length);
    this.#keys.set(keys);
    this.#values.set(values);
  }
}
