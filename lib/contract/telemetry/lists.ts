// What aircraft report that fits no column of numbers: their names, and their lists of error codes.
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import type { AircraftErrorCodes, AircraftNames } from "#proto";

const MAX_NAME_LENGTH = 64;
const MAX_ERROR_CODES = 512;
const MAX_ERROR_CODE = 0xffff;

type WireNames = Pick<AircraftNames, "ids" | "lines">;
type WireErrorCodes = Pick<AircraftErrorCodes, "ids" | "counts" | "codes">;

export function namesToWire(names: ReadonlyMap<number, string>): WireNames | undefined {
  if (names.size === 0) return undefined;
  const lines = Array.from(names.values(), (name) => name.slice(0, MAX_NAME_LENGTH).replaceAll("\n", " "));
  return { ids: bytesOf(Uint16Array.from(names.keys())), lines: lines.join("\n") };
}

/** Throws if there is not a name for each id. */
export function namesFromWire(wire: WireNames | undefined): Map<number, string> {
  const names = new Map<number, string>();
  if (!wire) return names;
  const lines = wire.lines.split("\n");
  const ids = columnOf(Uint16Array, wire.ids, lines.length);
  for (let row = 0; row < ids.length; row++) names.set(ids[row], lines[row]);
  return names;
}

/** Leaves out 0, which means no error, and whatever else is no code. */
export function errorCodesToWire(lists: ReadonlyMap<number, readonly number[]>): WireErrorCodes | undefined {
  if (lists.size === 0) return undefined;
  const counts: number[] = [];
  const codes: number[] = [];
  for (const list of lists.values()) {
    const start = codes.length;
    for (const code of list) {
      if (code >= 1 && codes.length - start < MAX_ERROR_CODES) codes.push(Math.min(code, MAX_ERROR_CODE));
    }
    counts.push(codes.length - start);
  }
  return {
    ids: bytesOf(Uint16Array.from(lists.keys())),
    counts: bytesOf(new Uint16Array(counts)),
    codes: bytesOf(new Uint16Array(codes)),
  };
}

/** Throws if the columns' lengths disagree. */
export function errorCodesFromWire(wire: WireErrorCodes | undefined): Map<number, number[]> {
  const lists = new Map<number, number[]>();
  if (!wire) return lists;
  const ids = columnOf(Uint16Array, wire.ids);
  const counts = columnOf(Uint16Array, wire.counts, ids.length);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const codes = columnOf(Uint16Array, wire.codes, total);
  for (let row = 0, at = 0; row < ids.length; row++) {
    const list: number[] = [];
    while (list.length < counts[row]) list.push(codes[at++]);
    lists.set(ids[row], list);
  }
  return lists;
}
