import { MAX_DRONES } from "./columns.ts";

/** A `Map` from drone ids, for values that are read for a whole fleet many times a second: it indexes, and never hashes. */
export class DroneMap<Value> {
  readonly #values = new Array<Value | undefined>(MAX_DRONES).fill(undefined);
  #size = 0;

  get size(): number {
    return this.#size;
  }

  get(id: number): Value | undefined {
    return this.#values[id];
  }

  has(id: number): boolean {
    return this.#values[id] !== undefined;
  }

  set(id: number, value: Value): void {
    if (!this.has(id)) this.#size++;
    this.#values[id] = value;
  }

  delete(id: number): void {
    if (this.has(id)) this.#size--;
    this.#values[id] = undefined;
  }

  /** By ascending id. */
  *[Symbol.iterator](): Generator<[id: number, value: Value]> {
    for (let id = 0; id < MAX_DRONES; id++) {
      const value = this.#values[id];
      if (value !== undefined) yield [id, value];
    }
  }
}
