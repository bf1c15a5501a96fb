// What each message says about its drone. Offsets are those of the wire, which sorts fields by size.
import { DEGREES_PER_RADIAN } from "#core/geo/units.ts";
import type { Role } from "./components.ts";
import type { MavlinkFrame } from "./frame.ts";
import { BASE_MODE, readHeartbeat } from "./heartbeat.ts";
import { readEstimator, readFenceStatus, readLandedState, readRadioStatus, readVibration } from "./optional-status.ts";
import { type Report, readGlobalPosition, readLocalPosition, readRawGps } from "./positions.ts";
import { isCompactShowStatus, isShowStatus, readShowStatus } from "./show-status.ts";
import { readBatteryStatus, readSystemStatus } from "./system-status.ts";

const NOT_A_FLIGHT_CONTROLLER = 8;
const GROUND_STATION_TYPE = 6;
/** Antenna tracker, companion computer, gimbal, ADS-B unit and camera. */
const EQUIPMENT_TYPES = new Set([5, 18, 26, 27, 30]);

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
    case "HEARTBEAT":
      readHeartbeat(payload, report);
      break;
    case "SYS_STATUS":
      readSystemStatus(payload, report);
      break;
    case "BATTERY_STATUS":
      readBatteryStatus(payload, report);
      break;
    case "EKF_STATUS_REPORT":
    case "ESTIMATOR_STATUS":
      readEstimator(name, payload, report);
      break;
    case "VIBRATION":
      readVibration(payload, report);
      break;
    case "FENCE_STATUS":
      readFenceStatus(payload, report);
      break;
    case "EXTENDED_SYS_STATE":
      readLandedState(payload, report);
      break;
    case "RADIO_STATUS":
      readRadioStatus(payload, report);
      break;
    default:
      return !isShowStatus(frame) || readShowStatus(frame, report);
  }
  return true;
}

export function saysSimulated({ name, payload }: MavlinkFrame): boolean {
  return name === "HEARTBEAT" && (payload.getUint8(6) & BASE_MODE.simulated) !== 0;
}

export function carriesPosition(frame: MavlinkFrame): boolean {
  const { name } = frame;
  if (name === "GLOBAL_POSITION_INT" || name === "GPS_RAW_INT" || name === "LOCAL_POSITION_NED") return true;
  return isCompactShowStatus(frame);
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

function f32(payload: DataView, at: number): number {
  return payload.getFloat32(at, true);
}
