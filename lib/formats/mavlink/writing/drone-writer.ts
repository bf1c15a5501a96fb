// The messages that a show drone sends. Offsets are those of the wire, which sorts fields by size.
import { CM_PER_M, DEGREES_PER_RADIAN } from "#core/geo/units.ts";
import { ARDUPILOT, BASE_MODE } from "../heartbeat.ts";
import { AUTHORISATIONS, type DroneReport, SENSORS, SHOW_STAGES, type StatusText } from "./drone-report.ts";
import { type FrameSource, FrameWriter } from "./frame-writer.ts";

const QUADROTOR = 2;
const MAVLINK_VERSION = 3;
// biome-ignore format: a list of words
const FITTED = [
  "gyroscope", "accelerometer", "compass", "barometer", "gps", "rateControl", "attitudeControl", "yawControl",
  "altitudeControl", "positionControl", "motors", "geofence", "estimator", "logging", "battery", "preArm",
] as const;
const ALL_SENSORS = FITTED.reduce((all, name) => all | SENSORS[name], 0);
const FIX_2D = 2;
const UNITS_PER_DEGREE = 1e7;
const MM_PER_M = 1000;
const MOST_I16 = 32_767;
const TEXT_BYTES = 50;

const SHOW_STATUS = { type: 0x5b, bytes: 14, compactBytes: 48, noClock: -32_768, noStart: 0xffff_ffff };
/** A DATA message's bytes follow its type and length. */
const DATA = 2;
/** GPS time began in 1980, and has since gained 18 leap seconds on UTC. */
const GPS_EPOCH_UNIX_MS = Date.UTC(1980, 0, 6) - 18_000;
const WEEK_MS = 7 * 24 * 3600 * 1000;

/** Writes a simulated drone's telemetry. It has no way to write a command. */
export class DroneWriter extends FrameWriter {
  readonly #view = new DataView(this.payload.buffer, this.payload.byteOffset);

  /** It always has MAVLink's flag for a simulated vehicle, so that no receiver need take it for a real one. */
  heartbeat(source: FrameSource, { mode, isArmed, systemState }: DroneReport): void {
    const view = this.#view;
    view.setUint32(0, mode, true);
    view.setUint8(4, QUADROTOR);
    view.setUint8(5, ARDUPILOT);
    view.setUint8(6, BASE_MODE.hasCustomMode | BASE_MODE.simulated | (isArmed ? BASE_MODE.armed : 0));
    view.setUint8(7, systemState);
    view.setUint8(8, MAVLINK_VERSION);
    this.addFrame(source, "HEARTBEAT", 9);
  }

  systemStatus(source: FrameSource, report: DroneReport): void {
    const view = this.#view;
    view.setUint32(0, ALL_SENSORS, true);
    view.setUint32(4, report.hasGeofence ? ALL_SENSORS : ALL_SENSORS & ~SENSORS.geofence, true);
    view.setUint32(8, ALL_SENSORS & ~report.failedSensors, true);
    view.setUint16(14, Math.round(report.batteryVoltageV * 1000), true);
    // The current is not measured.
    view.setInt16(16, -1, true);
    view.setInt8(30, Math.round(report.batteryPercent));
    this.addFrame(source, "SYS_STATUS", 31);
  }

  globalPosition(source: FrameSource, report: DroneReport): void {
    this.#view.setUint32(0, report.bootMs, true);
    this.#setMotion(4, report);
    this.addFrame(source, "GLOBAL_POSITION_INT", 28);
  }

  rawGps(source: FrameSource, report: DroneReport): void {
    const view = this.#view;
    const { gps, northMps, eastMps } = report;
    const bootUs = report.bootMs * 1000;
    view.setUint32(0, bootUs % 2 ** 32, true);
    view.setUint32(4, bootUs / 2 ** 32, true);
    if (gps.fix >= FIX_2D) this.#setPlace(8, report);
    this.#setDilutions(20, report);
    view.setUint16(24, cmps(Math.sqrt(northMps ** 2 + eastMps ** 2)), true);
    view.setUint16(26, centidegrees(Math.atan2(eastMps, northMps) * DEGREES_PER_RADIAN + 360), true);
    view.setUint8(28, gps.fix);
    view.setUint8(29, gps.satellites);
    view.setUint32(34, Math.round(gps.horizontalAccuracyM * MM_PER_M), true);
    view.setUint32(38, Math.round(gps.verticalAccuracyM * MM_PER_M), true);
    this.addFrame(source, "GPS_RAW_INT", 42);
  }

  showStatus(source: FrameSource, report: DroneReport): void {
    this.#setShowStatus(SHOW_STATUS.bytes, report);
    this.addFrame(source, "DATA16", DATA + SHOW_STATUS.bytes);
  }

  /** The long form, which takes the place of both position messages. */
  compactShowStatus(source: FrameSource, report: DroneReport): void {
    this.#setShowStatus(SHOW_STATUS.compactBytes, report);
    this.#setMotion(DATA + SHOW_STATUS.bytes, report);
    this.#setDilutions(DATA + 38, report);
    // The trajectory's index is unknown, as the firmware leaves it.
    this.#view.setUint16(DATA + 46, 0xffff, true);
    this.addFrame(source, "DATA96", DATA + SHOW_STATUS.compactBytes);
  }

  statusText(source: FrameSource, { severity, text }: StatusText): void {
    this.payload[0] = severity;
    this.payload.write(text, 1, TEXT_BYTES);
    this.addFrame(source, "STATUSTEXT", 1 + TEXT_BYTES);
  }

  #setShowStatus(length: number, report: DroneReport): void {
    const view = this.#view;
    const { stage, authorisation, gps, color, isOffPosition } = report;
    const hasStart = !Number.isNaN(report.startUnixMs);
    view.setUint8(0, SHOW_STATUS.type);
    view.setUint8(1, length);
    view.setUint32(DATA, hasStart ? gpsTimeOfWeek(report.startUnixMs) : SHOW_STATUS.noStart, true);
    view.setUint16(DATA + 4, ((color >> 8) & 0xf800) | ((color >> 5) & 0x07e0) | ((color >> 3) & 0x1f), true);
    const flags =
      (report.hasShow ? 0x80 : 0) |
      (hasStart ? 0x40 : 0) |
      (report.hasOrigin ? 0x30 : 0) |
      (report.hasGeofence ? 0x08 : 0) |
      (authorisation === AUTHORISATIONS.none ? 0 : 0x04) |
      (report.isFenceBreached ? 0x01 : 0);
    view.setUint8(DATA + 6, flags);
    view.setUint8(DATA + 7, stage | (isOffPosition && stage === SHOW_STAGES.waiting ? 0x80 : 0));
    view.setUint8(DATA + 8, gps.fix | (Math.min(gps.satellites, 31) << 3));
    const hasStrayed = isOffPosition && stage === SHOW_STAGES.performing;
    view.setUint8(DATA + 9, (report.bootCount % 4) | (authorisation << 2) | (hasStrayed ? 0x80 : 0));
    view.setInt16(DATA + 10, hasStart ? withinI16(Math.trunc(report.showClockS)) : SHOW_STATUS.noClock, true);
    // 0 would mean that none has ever come.
    view.setUint8(DATA + 12, report.corrections + 1);
  }

  #setPlace(at: number, { latitude, longitude, altitudeM }: DroneReport): void {
    this.#view.setInt32(at, Math.round(latitude * UNITS_PER_DEGREE), true);
    this.#view.setInt32(at + 4, Math.round(longitude * UNITS_PER_DEGREE), true);
    this.#view.setInt32(at + 8, Math.round(altitudeM * MM_PER_M), true);
  }

  #setMotion(at: number, report: DroneReport): void {
    const view = this.#view;
    this.#setPlace(at, report);
    view.setInt32(at + 12, Math.round(report.aboveHomeM * MM_PER_M), true);
    view.setInt16(at + 16, cmps(report.northMps), true);
    view.setInt16(at + 18, cmps(report.eastMps), true);
    view.setInt16(at + 20, cmps(-report.upMps), true);
    view.setUint16(at + 22, centidegrees(report.headingDeg), true);
  }

  #setDilutions(at: number, { gps }: DroneReport): void {
    this.#view.setUint16(at, Math.round(gps.hdop * 100), true);
    this.#view.setUint16(at + 2, Math.round(gps.vdop * 100), true);
  }
}

/** The second of the week in the low 20 bits, and the milliseconds above them. */
function gpsTimeOfWeek(unixMs: number): number {
  const ofWeekMs = Math.round(unixMs - GPS_EPOCH_UNIX_MS) % WEEK_MS;
  return Math.floor(ofWeekMs / 1000) | ((ofWeekMs % 1000) << 20);
}

function cmps(mps: number): number {
  return withinI16(Math.round(mps * CM_PER_M));
}

function centidegrees(degrees: number): number {
  return Math.round(degrees * 100) % 36_000;
}

function withinI16(value: number): number {
  return Math.max(-MOST_I16, Math.min(value, MOST_I16));
}
