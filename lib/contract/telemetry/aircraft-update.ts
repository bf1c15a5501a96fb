// What is known of the real aircraft, as state and the importers give it to a recording.
import { bytesOf, columnFor, columnOf } from "#core/drones/columns.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type * as wire from "#proto";
import { type HealthGroup, healthFromWire } from "../health/fleet-health.ts";
import { columnsFromWire, type TelemetryColumns } from "./columns.ts";
import type { TimedName } from "./fields.ts";
import { errorCodesFromWire, errorCodesToWire, namesFromWire, namesToWire } from "./lists.ts";
import { samplesFromWire, type TelemetrySamples } from "./samples.ts";

/** Everything about every aircraft at one moment. Columns are in the order of `ids`; what is left out is unknown. */
export interface AircraftSnapshot {
  /** Ascending. */
  ids: Uint16Array;
  telemetry: TelemetryColumns;
  /** How long ago each timed row was reported. NaN for never. */
  agesMs?: Partial<Record<TimedName, Float32Array>>;
  gps?: {
    /** Latitude, longitude, and metres above sea level and above home. NaN is unknown. */
    fixes: Float64Array;
    /** The altitude that its height on stage is measured from. NaN unless its position in the frames is from GPS. */
    groundsM: Float64Array;
    /** That by which the frames are projected. */
    anchor: GeoPoint | undefined;
  };
  names?: ReadonlyArray<readonly [id: number, name: string]>;
  errorCodes?: ReadonlyArray<readonly [id: number, codes: readonly number[]]>;
}

/** Its parts apply in this order. */
export interface AircraftUpdate {
  /** Values that must not wait for the next snapshot. Only of aircraft and rows that an earlier one has given. */
  changes?: TelemetrySamples;
  /** `severity` is MAVLink's. */
  texts?: ReadonlyArray<Pick<wire.AircraftText, "id" | "severity" | "text">>;
  snapshot?: AircraftSnapshot;
  /** Of the whole fleet. */
  health?: readonly HealthGroup[];
}

export function snapshotToWire({ ids, telemetry, agesMs = {}, gps, names = [], errorCodes = [] }: AircraftSnapshot) {
  const toWire = (columns: TelemetryColumns) =>
    Object.entries(columns).map(([name, values]) => ({ name, values: bytesOf(values) }));
  return {
    ...{ ids: bytesOf(ids), telemetry: toWire(telemetry), agesMs: toWire(agesMs) },
    ...(gps && { gps: bytesOf(gps.fixes), groundsM: bytesOf(gps.groundsM), anchor: anchorToWire(gps.anchor) }),
    ...{ names: namesToWire(names), errorCodes: errorCodesToWire(errorCodes) },
  };
}

export function anchorToWire(anchor: GeoPoint | undefined): (GeoPoint & { isSet: true }) | undefined {
  return anchor && { isSet: true, latitude: anchor.latitude, longitude: anchor.longitude, altitudeM: anchor.altitudeM };
}

export function updateFromWire({ changes, snapshot, health }: wire.AircraftUpdate): AircraftUpdate {
  return {
    ...(changes && { changes: samplesFromWire(changes), texts: changes.texts }),
    ...(snapshot && { snapshot: snapshotFromWire(snapshot) }),
    ...(health && { health: healthFromWire(health.groups) }),
  };
}

/** Without the aircraft whose ids a backend drives: what is on stage under such an id is not that aircraft. */
export function withoutDrivenAircraft(snapshot: wire.AircraftSnapshot): wire.AircraftSnapshot {
  const driven = new Set(columnOf(Uint16Array, snapshot.drivenIds));
  if (driven.size === 0) return snapshot;
  const ids = columnOf(Uint16Array, snapshot.ids);
  const rows = Uint16Array.from(ids.keys()).filter((row) => !driven.has(ids[row]));
  const pick = (bytes: Uint8Array): Uint8Array => {
    const width = bytes.length / ids.length;
    return columnFor(Uint8Array, rows, (row, part) => bytes[row * width + part], width);
  };
  const pickAll = (columns: wire.TelemetryColumn[]) => columns.map((one) => ({ ...one, values: pick(one.values) }));
  return {
    ...snapshot,
    ...{ ids: pick(snapshot.ids), gps: pick(snapshot.gps), groundsM: pick(snapshot.groundsM) },
    ...{ telemetry: pickAll(snapshot.telemetry), agesMs: pickAll(snapshot.agesMs) },
  };
}

function snapshotFromWire(snapshot: wire.AircraftSnapshot): AircraftSnapshot {
  const ids = columnOf(Uint16Array, snapshot.ids);
  const ages = snapshot.agesMs.map(({ name, values }) => [name, columnOf(Float32Array, values, ids.length)]);
  return {
    ids,
    telemetry: columnsFromWire(snapshot.telemetry, ids.length),
    agesMs: Object.fromEntries(ages),
    gps: {
      fixes: columnOf(Float64Array, snapshot.gps, ids.length * 4),
      groundsM: columnOf(Float64Array, snapshot.groundsM, ids.length),
      anchor: snapshot.anchor,
    },
    names: namesFromWire(snapshot.names),
    errorCodes: errorCodesFromWire(snapshot.errorCodes),
  };
}
