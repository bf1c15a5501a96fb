// The bus's columns as the API's drones, a row at a time.

import { gpsAt, healthJsonOf } from "#contract/api/drone-json.ts";
import type { ShowSample } from "#contract/api/show-schemas.ts";
import type { Drone } from "#contract/api/swarm-schemas.ts";
import { healthById, healthFromWire } from "#contract/health/fleet-health.ts";
import { DRONE_STATUSES } from "#contract/limits/api-enums.ts";
import { columnsFromWire } from "#contract/telemetry/columns.ts";
import { telemetryJsonAt } from "#contract/telemetry/json.ts";
import { errorCodesFromWire, namesFromWire } from "#contract/telemetry/lists.ts";
import { columnOf } from "#core/drones/columns.ts";
import type { DronePage, ShowSample as WireSample } from "#proto";
import type { Rows } from "../http/json-pieces.ts";

export function droneRowsOf(page: DronePage): Rows<Drone> {
  const ids = columnOf(Uint16Array, page.ids);
  const positionsCm = columnOf(Float64Array, page.positionsCm);
  const agesMs = columnOf(Float64Array, page.agesMs);
  const positionAgesMs = columnOf(Float64Array, page.positionAgesMs);
  const attitudesDeg = columnOf(Float32Array, page.attitudesDeg);
  const gps = columnOf(Float64Array, page.gps);
  const telemetry = columnsFromWire(page.telemetry, ids.length);
  const names = new Map(namesFromWire(page.names));
  const errorCodes = new Map(errorCodesFromWire(page.errorCodes));
  const healthOf = healthById(healthFromWire(page.health));
  const at = (row: number): Drone => {
    const reports = telemetryJsonAt(telemetry, row);
    const group = healthOf(ids[row]);
    const { positionCm, attitudeDeg, led } = poseAt(row, positionsCm, attitudesDeg, page.colors);
    const angleOf = (name: keyof typeof attitudeDeg, axis: number): number | null =>
      Number.isNaN(attitudesDeg[row * 3 + axis]) ? null : attitudeDeg[name];
    const isPlaced = !Number.isNaN(positionCm.x);
    return {
      id: ids[row],
      name: names.get(ids[row]) ?? null,
      status: DRONE_STATUSES.fromWire(page.statuses[row]),
      owner: page.ownerNames[page.owners[row]],
      ageMs: Math.round(agesMs[row]),
      positionAgeMs: isPlaced ? Math.round(positionAgesMs[row]) : null,
      positionCm: isPlaced ? positionCm : null,
      attitudeDeg,
      led,
      reported: {
        attitudeDeg: { roll: angleOf("roll", 0), pitch: angleOf("pitch", 1), yaw: angleOf("yaw", 2) },
        led: page.hasColors[row] === 1 ? led : null,
      },
      gps: gpsAt(gps, row),
      isAircraft: page.aircraft[row] === 1,
      health: group ? healthJsonOf(group, reports) : null,
      ...reports,
      errorCodes: errorCodes.get(ids[row])?.slice() ?? null,
    };
  };
  return { count: ids.length, at };
}

export function sampleRowsOf(sample: WireSample): Rows<ShowSample["drones"][number]> {
  const ids = columnOf(Uint16Array, sample.ids);
  const positionsCm = columnOf(Float32Array, sample.positionsCm);
  const attitudesDeg = columnOf(Float32Array, sample.attitudesDeg);
  const positionAgesMs = columnOf(Float64Array, sample.positionAgesMs);
  const gps = columnOf(Float64Array, sample.gps);
  const telemetry = columnsFromWire(sample.telemetry, ids.length);
  const names = new Map(namesFromWire(sample.names));
  const healthOf = healthById(healthFromWire(sample.health));
  const at = (row: number) => {
    const reports = telemetryJsonAt(telemetry, row);
    const group = healthOf(ids[row]);
    return {
      id: ids[row],
      name: names.get(ids[row]) ?? null,
      ...poseAt(row, positionsCm, attitudesDeg, sample.colors),
      positionAgeMs: Number.isFinite(positionAgesMs[row]) ? Math.round(positionAgesMs[row]) : null,
      gps: gpsAt(gps, row),
      health: group ? healthJsonOf(group, reports) : null,
      ...reports,
    };
  };
  return { count: ids.length, at };
}

function poseAt(row: number, positionsCm: Float32Array | Float64Array, attitudesDeg: Float32Array, colors: Uint8Array) {
  const [x, y, z] = positionsCm.subarray(row * 3, row * 3 + 3);
  const [roll, pitch, yaw] = Array.from(attitudesDeg.subarray(row * 3, row * 3 + 3), (angleDeg) =>
    thousandths(angleDeg || 0),
  );
  const [r, g, b, brightness] = colors.subarray(row * 4, row * 4 + 4);
  return {
    positionCm: { x: hundredths(x), y: hundredths(y), z: hundredths(z) },
    attitudeDeg: { roll, pitch, yaw: yaw % 360 },
    led: { r, g, b, brightness },
  };
}

/** Finer digits are only the rounding of the sender's 32-bit floats. */
export function hundredths(value: number): number {
  return Math.round(value * 100) / 100;
}

function thousandths(value: number): number {
  return Math.round(value * 1000) / 1000;
}
