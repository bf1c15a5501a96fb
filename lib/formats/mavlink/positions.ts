// The messages that give a position. Offsets are those of the wire, which sorts fields by size.

import { MAX_COORDINATE_M } from "#contract/limits/datagram-limits.ts";
import { EQUATOR_RADIUS_M } from "#core/geo/stage-projection.ts";
import { RADIANS_PER_DEGREE } from "#core/geo/units.ts";
import { PositionKind } from "#proto";
import type { PendingBatch, PositionValues } from "./batch.ts";
import type { Component } from "./components.ts";
import type { MavlinkFrame } from "./frame.ts";
import type { Novelty } from "./order/arrival.ts";
import type { Place } from "./order/position-history.ts";

const UNKNOWN = Number.NaN;
const UNKNOWN_U16 = 0xffff;
const FIX_2D = 2;
const UNITS_PER_DEGREE = 1e7;

/** Whose message is being read, and where its values go. */
export interface Report {
  id: number;
  component: Component;
  sender: string;
  nowMs: number;
  batch: PendingBatch;
}

/** What became of a position. */
type Outcome = Novelty | "impossible";

export function readGlobalPosition(frame: MavlinkFrame, report: Report): Outcome {
  return readGlobal(frame, 4, frame.payload.getUint32(0, true), report);
}

/** Skybrush's has the same fields in the same order, from `at` on, but no time. */
export function readCompactPosition(frame: MavlinkFrame, at: number, report: Report): Outcome {
  if (Math.abs(frame.payload.getInt32(at, true)) > 90 * UNITS_PER_DEGREE) clearCoordinates(frame.payload, at);
  return readGlobal(frame, at, 0, report);
}

export function readRawGps(frame: MavlinkFrame, report: Report): Outcome {
  const { payload } = frame;
  const fix = payload.getUint8(28);
  if (fix < FIX_2D) clearCoordinates(payload, 8);
  // Not the course, which is where a multirotor goes rather than where it points. North is 36,000, as 0 means none.
  const yawCentideg = payload.getUint16(50, true);
  const headingDeg = yawCentideg === 0 || yawCentideg === UNKNOWN_U16 ? UNKNOWN : (yawCentideg / 100) % 360;
  const clockMs = (payload.getUint32(4, true) * 2 ** 32 + payload.getUint32(0, true)) / 1000;
  const values = gpsValuesAt(payload, 8, UNKNOWN, headingDeg);
  const outcome = addGpsPosition(frame, PositionKind.RAW_GPS, clockMs, values, report);
  // The time is that of the last fix, so a repeat may be the one to say that the fix is gone.
  if (outcome !== "late") {
    report.batch.addFix(report.id, fix, payload.getUint8(29), payload.getUint32(38, true) / 1000 || UNKNOWN);
    report.batch.add("horizontalAccuracyM", report.id, payload.getUint32(34, true) / 1000 || UNKNOWN);
    const hdop = payload.getUint16(20, true);
    report.batch.add("hdop", report.id, hdop === 0 || hdop === UNKNOWN_U16 ? UNKNOWN : hdop / 100);
  }
  return outcome;
}

export function readLocalPosition(frame: MavlinkFrame, report: Report): Outcome {
  const { payload } = frame;
  const place = [payload.getFloat32(4, true), payload.getFloat32(8, true), 0 - payload.getFloat32(12, true)] as const;
  if (!place.every((metres) => Math.abs(metres) <= MAX_COORDINATE_M)) return "impossible";
  const values = [...place, UNKNOWN, UNKNOWN] as const;
  return addPosition(frame, PositionKind.LOCAL, payload.getUint32(0, true), values, place, report);
}

function readGlobal(frame: MavlinkFrame, at: number, clockMs: number, report: Report): Outcome {
  const { payload } = frame;
  const headingCentideg = payload.getUint16(at + 22, true);
  const headingDeg = headingCentideg === UNKNOWN_U16 ? UNKNOWN : (headingCentideg / 100) % 360;
  const values = gpsValuesAt(payload, at, payload.getInt32(at + 12, true) / 1000, headingDeg);
  return addGpsPosition(frame, PositionKind.GLOBAL, clockMs, values, report);
}

/** `at` is the latitude, which the longitude and the altitude follow. */
function gpsValuesAt(payload: DataView, at: number, aboveHomeM: number, headingDeg: number): PositionValues {
  return [
    payload.getInt32(at, true) / UNITS_PER_DEGREE,
    payload.getInt32(at + 4, true) / UNITS_PER_DEGREE,
    payload.getInt32(at + 8, true) / 1000,
    aboveHomeM,
    headingDeg,
  ];
}

/** Downstream, latitude and longitude 0, 0 is the only encoding of "no fix". */
function clearCoordinates(payload: DataView, at: number): void {
  payload.setInt32(at, 0);
  payload.setInt32(at + 4, 0);
}

function addGpsPosition(
  frame: MavlinkFrame,
  kind: PositionKind,
  clockMs: number,
  values: PositionValues,
  report: Report,
): Outcome {
  const [latitude, longitude, altitudeM] = values;
  if (Math.abs(latitude) > 90 || Math.abs(longitude) > 180) return "impossible";
  // A sphere is close enough to compare places that are metres apart.
  const [latitudeRad, longitudeRad] = [latitude * RADIANS_PER_DEGREE, longitude * RADIANS_PER_DEGREE];
  const radiusM = EQUATOR_RADIUS_M + altitudeM;
  const ringM = radiusM * Math.cos(latitudeRad);
  const place: Place = [
    ringM * Math.cos(longitudeRad),
    ringM * Math.sin(longitudeRad),
    radiusM * Math.sin(latitudeRad),
  ];
  return addPosition(frame, kind, clockMs, values, place, report);
}

function addPosition(
  { sequence, checksum }: MavlinkFrame,
  kind: PositionKind,
  clockMs: number,
  values: PositionValues,
  place: Place,
  { id, component: { order }, sender, nowMs, batch }: Report,
): Novelty {
  const arrival = { clockMs, place, sequence, checksum, sender, nowMs };
  const novelty = order.judge(kind, arrival);
  if (novelty !== "late" && novelty !== "repeat") {
    batch.addPosition(id, kind, order.writerOf(novelty, sender), values, arrival);
  }
  // Only from a position that is in order, or a late copy would pass for a reboot. Raw GPS may give the date instead.
  if ((novelty === "new" || novelty === "restart") && clockMs > 0 && kind !== PositionKind.RAW_GPS) {
    batch.add("uptimeS", id, Math.floor(clockMs / 1000));
  }
  return novelty;
}
