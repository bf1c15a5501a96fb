// The latest telemetry of many drones, in rosters, pages and snapshots: a `TelemetryColumn` for each field that has any value.
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import type { Roster, TelemetryColumn } from "#proto";
import {
  fieldNamed,
  knownValue,
  type NamedField,
  TELEMETRY_FIELDS,
  type TelemetryArray,
  type TelemetryName,
} from "./fields.ts";

/** For each field, a value for every drone id. */
export type TelemetryById = Record<TelemetryName, TelemetryArray>;
/** A value for each drone of some list. A field that is left out is unknown for all of them. */
export type TelemetryColumns = Partial<TelemetryById>;

type WireColumn = Pick<TelemetryColumn, "name" | "values">;
export type RosterTelemetry = Pick<Roster, NonNullable<NamedField["rosterField"]>> & { telemetry: WireColumn[] };

/** Skips columns that this version does not know. Throws if a known one does not have `count` values. */
export function columnsFromWire(columns: readonly WireColumn[], count: number): TelemetryColumns {
  const known: TelemetryColumns = {};
  for (const { name, values } of columns) {
    const field = fieldNamed(name);
    if (field && values.length > 0) known[field.name] = columnOf(field.type, values, count);
  }
  return known;
}

/** Leaves out the fields that none of these drones has reported. */
export function columnsToWire(table: TelemetryById, ids: Uint16Array, fields = TELEMETRY_FIELDS): WireColumn[] {
  return Object.entries(reportedColumns(table, ids, fields)).map(([name, values]) => ({
    name,
    values: bytesOf(values),
  }));
}

/** Copies of the fields that any of these drones has reported. */
export function reportedColumns(table: TelemetryById, ids: Uint16Array, fields = TELEMETRY_FIELDS): TelemetryColumns {
  const isRun = ids.every((id, row) => id === ids[0] + row);
  // Reading arrays of six types in one loop is slow, and most fleets are numbered without a break.
  const copy = (field: NamedField) =>
    isRun ? table[field.name].slice(ids[0], ids[0] + ids.length) : gather(field, table, ids);
  return Object.fromEntries(
    fields.filter((field) => isReported(field, table, ids)).map((field) => [field.name, copy(field)]),
  );
}

export function telemetryToRoster(table: TelemetryById, ids: Uint16Array): RosterTelemetry {
  const own = TELEMETRY_FIELDS.flatMap((field) =>
    field.rosterField ? [[field.rosterField, bytesOf(gather(field, table, ids))]] : [],
  );
  const others = TELEMETRY_FIELDS.filter(({ heading, rosterField }) => heading && !rosterField);
  return { ...Object.fromEntries(own), telemetry: columnsToWire(table, ids, others) };
}

/** In the order of the roster's `aircraftIds`. */
export function telemetryFromRoster(roster: Roster): TelemetryColumns {
  const own = TELEMETRY_FIELDS.flatMap(({ name, rosterField }) =>
    rosterField ? [{ name, values: roster[rosterField] }] : [],
  );
  return columnsFromWire([...own, ...roster.telemetry], roster.aircraftIds.length / Uint16Array.BYTES_PER_ELEMENT);
}

function isReported(field: NamedField, table: TelemetryById, ids: Uint16Array): boolean {
  const byId = table[field.name];
  for (let row = 0; row < ids.length; row++) if (!Number.isNaN(knownValue(field, byId[ids[row]]))) return true;
  return false;
}

function gather({ name, type }: NamedField, table: TelemetryById, ids: Uint16Array): TelemetryArray {
  const [byId, values] = [table[name], new type(ids.length)];
  for (let row = 0; row < ids.length; row++) values[row] = byId[ids[row]];
  return values;
}
