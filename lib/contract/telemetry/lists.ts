// What aircraft report that fits no column of numbers: their names, and their lists of error codes.
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import type { AircraftErrorCodes, AircraftNames } from "#proto";

const MAX_NAME_LENGTH = 64;
const MAX_ERROR_CODES = 512;
const MAX_ERROR_CODE = 0xffff;

type WireNames = Pick<AircraftNames, "ids" | "lines">;
type WireErrorCodes = Pick<AircraftErrorCodes, "ids" | "counts" | "codes">;

/** Drone ids, each with a value. If an id comes twice, the later value holds. */
type Entries<Value> = ReadonlyArray<readonly [id: number, value: Value]>;

const NO_CODES: readonly number[] = [];

export function namesToWire(names: Entries<string>): WireNames | undefined {
  if (names.length === 0) return undefined;
  const lines = names.map(([, name]) => name.slice(0, MAX_NAME_LENGTH).replaceAll("\n", " "));
  return { ids: idColumnOf(names), lines: lines.join("\n") };
}

/** Throws if there is not a name for each id. */
export function namesFromWire(wire: WireNames | undefined): Entries<string> {
  if (!wire) return [];
  const lines = wire.lines.split("\n");
  const ids = columnOf(Uint16Array, wire.ids, lines.length);
  return lines.map((line, row) => [ids[row], line]);
}

/** Leaves out 0, which means no error, and whatever else is no code. */
export function errorCodesToWire(lists: Entries<readonly number[]>): WireErrorCodes | undefined {
  if (lists.length === 0) return undefined;
  const counts: number[] = [];
  const codes: number[] = [];
  for (const [, list] of lists) {
    const start = codes.length;
    for (const code of list) {
      if (code >= 1 && codes.length - start < MAX_ERROR_CODES) codes.push(Math.min(code, MAX_ERROR_CODE));
    }
    counts.push(codes.length - start);
  }
  return {
    ids: idColumnOf(lists),
    counts: bytesOf(new Uint16Array(counts)),
    codes: bytesOf(new Uint16Array(codes)),
  };
}

/** Throws if the columns' lengths disagree. */
export function errorCodesFromWire(wire: WireErrorCodes | undefined): Entries<readonly number[]> {
  if (!wire) return [];
  const ids = columnOf(Uint16Array, wire.ids);
  const counts = columnOf(Uint16Array, wire.counts, ids.length);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const codes = columnOf(Uint16Array, wire.codes, total);
  const lists: Array<[number, readonly number[]]> = [];
  for (let row = 0, at = 0; row < ids.length; at += counts[row++]) {
    lists.push([ids[row], counts[row] === 0 ? NO_CODES : [...codes.subarray(at, at + counts[row])]]);
  }
  return lists;
}

function idColumnOf(entries: Entries<unknown>): Uint8Array {
  return bytesOf(new Uint16Array(entries.map(([id]) => id)));
}
