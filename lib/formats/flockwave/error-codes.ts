// Turns a drone's error codes into the rows that MAVLink gives. Any other code is judged by its range.
import { bitsOf, codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { PendingBatch } from "../mavlink/batch.ts";
import type { Drone } from "./drone.ts";

const UNKNOWN = Number.NaN;
/** A drone that is this far above its home flies. */
const AIRBORNE_M = 1;

// biome-ignore format: a table of codes
const CODE = {
  parked: 1, preArmPending: 3, starting: 4, takingOff: 5, landing: 6, landed: 7, motorsOnGround: 8, asleep: 9,
  returning: 63, batteryLow: 66, safetySwitch: 73, preArmFailed: 131, batteryError: 134, batteryCritical: 199,
  fenceBreached: 201,
};

const SENSOR = bitsOf(TELEMETRY.sensorFaults);
const FAULT = bitsOf(TELEMETRY.showFaults);
const LANDED = codesOf(TELEMETRY.landedState);
const BATTERY = codesOf(TELEMETRY.batteryState);

type BitsByCode = Partial<Record<number, number>>;

// biome-ignore format: a table of codes
const SENSOR_FAULTS: BitsByCode = {
  2: SENSOR.logging, 65: SENSOR.rcReceiver, 133: SENSOR.gps, 141: SENSOR.proximity, 193: SENSOR.compass,
  194: SENSOR.gyroscope, 195: SENSOR.accelerometer, 196: SENSOR.barometer, 197: SENSOR.gps, 198: SENSOR.motors,
};
const SHOW_FAULTS: BitsByCode = { 67: FAULT.gpsTime, 68: FAULT.misplaced, 75: FAULT.offCourse, 142: FAULT.escErrors };

export function addCodeRows(batch: PendingBatch, drone: Drone, codes: readonly number[], aboveHomeM: number): void {
  const { id } = drone;
  const hasPreArmCode = codes.includes(CODE.preArmPending) || codes.includes(CODE.preArmFailed);
  if (hasPreArmCode !== drone.hasPreArmCode) drone.forgetPreflight();
  drone.hasPreArmCode = hasPreArmCode;
  const landedState = landedStateOf(codes, drone.isFlying || aboveHomeM > AIRBORNE_M);
  drone.isFlying = landedState > LANDED.onGround;

  batch.setErrorCodes(id, codes);
  batch.add("landedState", id, landedState);
  batch.add("armed", id, armedOf(codes, drone.isFlying));
  batch.add("sensorFaults", id, bitsFor(codes, SENSOR_FAULTS));
  batch.add("showFaults", id, bitsFor(codes, SHOW_FAULTS));
  batch.add("batteryState", id, batteryStateOf(codes));
  batch.add("fenceBreached", id, Number(codes.includes(CODE.fenceBreached)));
  batch.add("motorsBlocked", id, Number(codes.includes(CODE.safetySwitch)));
}

/** No code says "flying", and a drone in a failsafe on the ground has none either. So flight needs other evidence. */
function landedStateOf(codes: readonly number[], hasLeftGround: boolean): number {
  if (codes.includes(CODE.parked) || codes.includes(CODE.motorsOnGround)) return LANDED.onGround;
  if (codes.includes(CODE.landed)) return LANDED.onGround;
  if (codes.includes(CODE.starting) || codes.includes(CODE.asleep)) return UNKNOWN;
  if (codes.includes(CODE.takingOff)) return LANDED.takingOff;
  if (codes.includes(CODE.landing)) return LANDED.landing;
  return hasLeftGround || codes.includes(CODE.returning) ? LANDED.inAir : UNKNOWN;
}

function armedOf(codes: readonly number[], isFlying: boolean): number {
  if (isFlying || codes.includes(CODE.motorsOnGround)) return 1;
  return codes.includes(CODE.parked) || codes.includes(CODE.starting) || codes.includes(CODE.asleep) ? 0 : UNKNOWN;
}

/** The lack of a code is no verdict of "good". */
function batteryStateOf(codes: readonly number[]): number {
  if (codes.includes(CODE.batteryCritical) || codes.includes(CODE.batteryError)) return BATTERY.critical;
  return codes.includes(CODE.batteryLow) ? BATTERY.low : UNKNOWN;
}

function bitsFor(codes: readonly number[], table: BitsByCode): number {
  let bits = 0;
  for (const code of codes) bits |= table[code] ?? 0;
  return bits;
}
