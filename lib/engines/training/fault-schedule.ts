import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { UserError } from "#core/errors/user-error.ts";
import type { FaultOrder, FaultTime } from "./fault-orders.ts";
import { FAULT_BITS, type FaultName } from "./faults.ts";

interface Entry extends Omit<FaultOrder, "ids"> {
  rows: number[];
  givenAtS: number;
}

/** Which of a fleet's aircraft have which faults, and when. */
export class FaultSchedule {
  readonly #ids: Uint16Array;
  readonly #rowsById: Map<number, number>;
  readonly #bits: Int32Array;
  #entries: Entry[] = [];

  constructor(ids: Uint16Array) {
    this.#ids = ids;
    this.#rowsById = new Map(Array.from(ids, (id, row) => [id, row]));
    this.#bits = new Int32Array(ids.length);
  }

  /** Throws a `UserError` for an id that the fleet lacks, and then changes nothing. So does `clear`. */
  add({ ids, ...order }: FaultOrder, timeS: number): void {
    this.#entries.push({ ...order, rows: this.#rowsOf(ids), givenAtS: timeS });
  }

  /** Without a name it clears every fault, and without ids on every aircraft. Returns whether there was one. */
  clear(name?: FaultName, ids?: Uint16Array): boolean {
    const cleared = new Set(this.#rowsOf(ids));
    const matching = this.#entries.filter(
      (entry) => (name ?? entry.name) === entry.name && entry.rows.some((row) => cleared.has(row)),
    );
    for (const entry of matching) entry.rows = entry.rows.filter((row) => !cleared.has(row));
    this.#entries = this.#entries.filter(({ rows }) => rows.length > 0);
    return matching.length > 0;
  }

  /** The faults that hold or are still to come. */
  list(): Array<{ name: FaultName; ids: number[]; isTimed: boolean }> {
    return this.#entries.map(({ name, rows, from, until }) => ({
      name,
      ids: rows.map((row) => this.#ids[row]),
      isTimed: Boolean(from ?? until),
    }));
  }

  /** Each aircraft's `FAULT_BITS`. While there is no start, `clockS` is NaN, and no show time has come yet. */
  advance(timeS: number, clockS: number): Int32Array {
    const bits = this.#bits.fill(0);
    this.#entries = this.#entries.filter(({ name, rows, from, until, givenAtS }) => {
      const hasCome = ({ since, seconds }: FaultTime): boolean =>
        (since === "start" ? clockS : timeS - givenAtS) >= seconds;
      if (until && hasCome(until)) return false;
      if (from && !hasCome(from)) return true;
      const bit = FAULT_BITS[name];
      for (const row of rows) bits[row] |= bit;
      return name !== "reboot";
    });
    return bits;
  }

  #rowsOf(ids = this.#ids): number[] {
    const missing = ids.filter((id) => !this.#rowsById.has(id));
    if (missing.length === 0) return Array.from(ids).flatMap((id) => this.#rowsById.get(id) ?? []);
    const range = `${this.#ids[0]} to ${this.#ids.at(-1)}`;
    throw new UserError(`The fleet has no aircraft ${formatIdRanges(missing)}. Its ids go from ${range}.`);
  }
}
