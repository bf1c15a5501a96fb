// Telemetry in the API's drone: an object for each group that the table names, such as `battery`.
import type { TelemetryColumns } from "./columns.ts";
import {
  knownValue,
  type NamedField,
  type TELEMETRY,
  TELEMETRY_FIELDS,
  type TelemetryField,
  type TelemetryName,
} from "./fields.ts";

type ApiRow = Extract<(typeof TELEMETRY)[TelemetryName], { api: unknown }>;
type KnownValueOf<Row> = Row extends { values: readonly (infer Value)[] }
  ? Value | (Value extends string ? "unknown" : never)
  : Row extends { members: readonly (infer Member)[] }
    ? Member[]
    : number;

export type TelemetryJson = {
  [Group in ApiRow["api"][0]]:
    | {
        [Row in ApiRow as Row["api"][0] extends Group ? Row["api"][1] : never]:
          | KnownValueOf<Row>
          | (Row extends { isRequired: true } ? never : null);
      }
    | null;
};

export type JsonValue = number | string | boolean | null;
type JsonGroup = Record<string, JsonValue | string[]>;

/** The fields of each of the API's objects, with their keys in it. */
export const API_GROUPS = new Map<string, Array<NamedField & { key: string }>>();
for (const field of TELEMETRY_FIELDS) {
  if (!field.api) continue;
  const [group, key] = field.api;
  API_GROUPS.set(group, [...(API_GROUPS.get(group) ?? []), { ...field, key }]);
}

/** What the API says for a stored value. Digits beyond the thousandths are only the rounding of a 32-bit float. */
export function jsonValueOf(field: TelemetryField, stored: number | undefined): JsonValue {
  const value = knownValue(field, stored);
  if (!Number.isFinite(value)) return null;
  if (!field.values) return Math.round(value * 1000) / 1000;
  return field.values[0] === false ? value !== 0 : (field.values[value] ?? "unknown");
}

export function membersOf(field: TelemetryField, stored: number | undefined): string[] | null {
  const bits = knownValue(field, stored);
  return Number.isNaN(bits) ? null : (field.members ?? []).filter((_, bit) => bits & (1 << bit));
}

export function telemetryJsonAt(columns: TelemetryColumns, row: number): TelemetryJson {
  const json: Record<string, JsonGroup | null> = {};
  for (const [group, fields] of API_GROUPS) {
    json[group] = null;
    if (!fields.some(({ name }) => columns[name])) continue;
    const values: JsonGroup = {};
    for (const field of fields) {
      values[field.key] = (field.members ? membersOf : jsonValueOf)(field, columns[field.name]?.[row]);
    }
    const isKnown = fields.some(({ key }) => values[key] !== null);
    const isComplete = fields.every(({ key, isRequired }) => !isRequired || values[key] !== null);
    if (isKnown && isComplete) json[group] = values;
  }
  return json as TelemetryJson;
}

/** One field of a drone that the API gave. A set has no single value, and is null. */
export function jsonValueIn(drone: TelemetryJson, { api }: TelemetryField): JsonValue {
  const groups: Record<string, JsonGroup | null> = drone;
  const value = api && groups[api[0]]?.[api[1]];
  return value === undefined || Array.isArray(value) ? null : value;
}
