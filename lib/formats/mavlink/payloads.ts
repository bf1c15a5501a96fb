// What each message says about its drone. Offsets are those of the wire, which sorts fields by size.
import { DEGREES_PER_RADIAN } from "#core/geo/units.ts";
import type { Role } from "./components.ts";
import type { MavlinkFrame } from "./frame.ts";
import { type Report, readCompactPosition, readGlobalPosition, readLocalPosition, readRawGps } from "./positions.ts";

const NOT_A_FLIGHT_CONTROLLER = 8;
const GROUND_STATION_TYPE = 6;
const SIMULATED_FLAG = 0x20;
const ARMED_FLAG = 0x80;
/** Antenna tracker, companion computer, gimbal, ADS-B unit and camera. */
const EQUIPMENT_TYPES = new Set([5, 18, 26, 27, 30]);

const UNKNOWN = Number.NaN;
const UNKNOWN_U16 = 0xffff;

const SKYBRUSH_STATUS_TYPE = 0x5b;
/** A longer status is the compact form, with a position after these bytes. */
const SKYBRUSH_STATUS_BYTES = 14;
const SKYBRUSH_STAGES = { waiting: 2, error: 9 };
const SKYBRUSH_HAS_START_TIME = 0x40;
/** A DATA message's bytes follow its type and length. */
const DATA_START = 2;

/** A heartbeat decides what a component is. Until it has sent one, a position makes it a vehicle. */
export function roleAfter(frame: MavlinkFrame, role: Role): Role {
  if (frame.name !== "HEARTBEAT") return role === "undecided" && carriesPosition(frame) ? "vehicle" : role;
  const [type, autopilot] = [frame.payload.getUint8(4), frame.payload.getUint8(5)];
  if (type === GROUND_STATION_TYPE) return "groundStation";
  return autopilot === NOT_A_FLIGHT_CONTROLLER || EQUIPMENT_TYPES.has(type) ? "equipment" : "vehicle";
}

/** Adds a frame's values to the batch. Returns false if they are impossible, and so were left out. */
export function readPayload(frame: MavlinkFrame, report: Report): boolean {
  const { payload, name } = frame;
  const { component, sender, nowMs } = report;
  if (name && !carriesPosition(frame) && component.order.isOutdated(name, sender, nowMs)) return true;
  switch (name) {
    case "HEARTBEAT":
      report.batch.add("armed", report.id, Number((payload.getUint8(6) & ARMED_FLAG) !== 0));
      return true;
    case "GLOBAL_POSITION_INT":
      return readGlobalPosition(frame, report) !== "impossible";
    case "GPS_RAW_INT":
      return readRawGps(frame, report) !== "impossible";
    case "LOCAL_POSITION_NED":
      return readLocalPosition(frame, report) !== "impossible";
    case "ATTITUDE":
      return addAttitude(report, f32(payload, 4), f32(payload, 8), f32(payload, 12));
    case "ATTITUDE_QUATERNION":
      return readQuaternion(payload, report);
    case "SYS_STATUS":
      readSystemStatus(payload, report);
      return true;
    case "BATTERY_STATUS":
      readBatteryStatus(payload, report);
      return true;
    default:
      return !isSkybrushStatus(frame) || readSkybrushStatus(frame, report);
  }
}

/** MAVLink's flag for hardware in the loop, which a training fleet sets too. */
export function saysSimulated({ name, payload }: MavlinkFrame): boolean {
  return name === "HEARTBEAT" && (payload.getUint8(6) & SIMULATED_FLAG) !== 0;
}

export function carriesPosition(frame: MavlinkFrame): boolean {
  const { name } = frame;
  if (name === "GLOBAL_POSITION_INT" || name === "GPS_RAW_INT" || name === "LOCAL_POSITION_NED") return true;
  return isSkybrushStatus(frame) && frame.payload.getUint8(1) > SKYBRUSH_STATUS_BYTES;
}

function isSkybrushStatus({ name, payload }: MavlinkFrame): boolean {
  return name?.startsWith("DATA") === true && payload.getUint8(0) === SKYBRUSH_STATUS_TYPE;
}

function readQuaternion(payload: DataView, report: Report): boolean {
  const [w, x, y, z] = [f32(payload, 4), f32(payload, 8), f32(payload, 12), f32(payload, 16)];
  const sinPitch = (2 * (w * y - x * z)) / (w * w + x * x + y * y + z * z);
  return addAttitude(
    report,
    Math.atan2(2 * (w * x + y * z), w * w - x * x - y * y + z * z),
    Math.asin(Math.max(-1, Math.min(1, sinPitch))),
    Math.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z),
  );
}

function addAttitude({ id, batch }: Report, rollRad: number, pitchRad: number, yawRad: number): boolean {
  if (!Number.isFinite(rollRad + pitchRad + yawRad)) return false;
  batch.attitudes.add(id, degreesFrom(-180, rollRad), degreesFrom(-180, pitchRad), degreesFrom(0, yawRad));
  return true;
}

/** The angle within the one turn that starts at `lowestDeg`. */
function degreesFrom(lowestDeg: number, angleRad: number): number {
  return ((((angleRad * DEGREES_PER_RADIAN - lowestDeg) % 360) + 360) % 360) + lowestDeg;
}

function readSystemStatus(payload: DataView, report: Report): void {
  const millivolts = payload.getUint16(14, true);
  addBattery(report, payload.getInt8(30), millivolts === UNKNOWN_U16 ? 0 : millivolts);
}

function readBatteryStatus(payload: DataView, report: Report): void {
  const { component } = report;
  const batteryId = payload.getUint8(32);
  if (batteryId > (component.batteryId ?? batteryId)) return;
  component.batteryId = batteryId;
  addBattery(report, payload.getInt8(35), sumOfCells(payload, 10, 10) + sumOfCells(payload, 41, 4));
}

/**
 * One message may give only the level and another only the voltage, so a value that is left out replaces nothing.
 * An autopilot without a battery monitor sends 0 V.
 */
function addBattery({ id, batch }: Report, percent: number, millivolts: number): void {
  if (percent >= 0 && percent <= 100) batch.add("batteryPercent", id, percent);
  if (millivolts > 0) batch.add("batteryVoltageV", id, millivolts / 1000);
}

function sumOfCells(payload: DataView, at: number, cells: number): number {
  let sum = 0;
  for (let cell = 0; cell < cells; cell++) {
    const millivolts = payload.getUint16(at + 2 * cell, true);
    if (millivolts !== UNKNOWN_U16) sum += millivolts;
  }
  return sum;
}

function readSkybrushStatus(frame: MavlinkFrame, report: Report): boolean {
  const { payload } = frame;
  const length = payload.getUint8(1);
  frame.cutPayload(DATA_START + length);
  const isCompact = length > SKYBRUSH_STATUS_BYTES;
  const outcome = isCompact ? readCompactPosition(frame, DATA_START + SKYBRUSH_STATUS_BYTES, report) : undefined;
  if (outcome === "late") return true;
  // Expanded by shifting, as Skybrush's own software does, so white is 248, 252, 248.
  const rgb565 = payload.getUint16(DATA_START + 4, true);
  report.batch.colors.add(report.id, (rgb565 >> 11) << 3, ((rgb565 >> 5) & 0x3f) << 2, (rgb565 & 0x1f) << 3, 255);
  const gps = payload.getUint8(DATA_START + 8);
  report.batch.addFix(report.id, gps & 0x07, gps >> 3, UNKNOWN);
  report.batch.add("showClockS", report.id, showClockOf(payload));
  return outcome !== "impossible";
}

/** It means nothing outside the stages of a show, or while the drone waits to be told when to start. */
function showClockOf(payload: DataView): number {
  const stage = payload.getUint8(DATA_START + 7) & 0x0f;
  const hasStart =
    stage > SKYBRUSH_STAGES.waiting || (payload.getUint8(DATA_START + 6) & SKYBRUSH_HAS_START_TIME) !== 0;
  const isInShow = stage >= SKYBRUSH_STAGES.waiting && stage <= SKYBRUSH_STAGES.error;
  return isInShow && hasStart ? payload.getInt16(DATA_START + 10, true) : UNKNOWN;
}

function f32(payload: DataView, at: number): number {
  return payload.getFloat32(at, true);
}
