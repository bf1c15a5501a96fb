import type { AircraftSnapshot } from "#contract/telemetry/aircraft-update.ts";
import { reportedColumns } from "#contract/telemetry/columns.ts";
import type { DroneMap } from "#core/drones/drone-map.ts";
import type { DroneTable } from "#model/swarm/drone-table.ts";
import { DroneStatus, PositionKind } from "#proto";
import type { Fleet } from "./fleet.ts";

/** A copy of all that is known of these aircraft, which ascend. They are listed under `asIds`. */
export function snapshotOf(
  fleet: Fleet,
  drones: DroneTable,
  nowMs: number,
  ids = fleet.aircraft.ids,
  asIds = ids,
): AircraftSnapshot {
  const { telemetry, status } = fleet.aircraft;
  const columns = reportedColumns(telemetry, ids);
  const ages = Object.entries(status.reportedAtMs).flatMap(([name, timesMs]) =>
    name in columns ? [[name, agesOf(timesMs, ids, nowMs)]] : [],
  );
  const entriesOf = <Value>(all: DroneMap<Value>): Array<[number, Value]> => {
    const entries: Array<[number, Value]> = [];
    for (let row = 0; all.size > 0 && row < ids.length; row++) {
      const value = all.get(ids[row]);
      if (value !== undefined) entries.push([asIds[row], value]);
    }
    return entries;
  };
  return {
    ...{ ids: asIds, telemetry: columns, agesMs: Object.fromEntries(ages), gps: gpsOf(fleet, drones, ids) },
    ...{ names: entriesOf(status.names), errorCodes: entriesOf(status.errorCodes) },
  };
}

function agesOf(timesMs: Float64Array, ids: Uint16Array, nowMs: number): Float32Array {
  const agesMs = new Float32Array(ids.length);
  for (let row = 0; row < ids.length; row++) {
    const atMs = timesMs[ids[row]];
    agesMs[row] = Number.isFinite(atMs) ? Math.max(0, nowMs - atMs) : Number.NaN;
  }
  return agesMs;
}

function gpsOf(fleet: Fleet, drones: DroneTable, ids: Uint16Array): NonNullable<AircraftSnapshot["gps"]> {
  const { gps, hasFix, heights } = fleet.aircraft;
  const anchor = fleet.anchor.projection?.anchor;
  const fixes = new Float64Array(ids.length * 4).fill(Number.NaN);
  const groundsM = new Float64Array(ids.length).fill(Number.NaN);
  for (let row = 0; row < ids.length; row++) {
    const id = ids[row];
    if (hasFix[id] === 0) continue;
    for (let part = 0; part < 4; part++) fixes[row * 4 + part] = gps[id * 4 + part];
    const isPlaced = drones.statuses[id] === DroneStatus.CONNECTED && fleet.kindOfPosition(id) >= PositionKind.RAW_GPS;
    if (anchor && isPlaced) groundsM[row] = -(heights[id]?.upM(0, anchor.altitudeM) ?? -anchor.altitudeM);
  }
  return { fixes, groundsM, anchor };
}
