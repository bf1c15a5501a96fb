// SYS_STATUS and BATTERY_STATUS: the sensors, the pre-arm checks and the battery.
import { bitsOf, codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { Report } from "./positions.ts";

const UNKNOWN = Number.NaN;
const UNKNOWN_U16 = 0xffff;
export const PRE_ARM_BIT = 0x1000_0000;
const EXTENDED_BIT = 0x8000_0000;
/** A higher reading is that of a whole pack. */
const MOST_CELL_MV = 5000;
/** Ten cells in the base message, and four in its extension. */
const CELL_OFFSETS = [10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 41, 43, 45, 47];

const SENSOR = bitsOf(TELEMETRY.sensorFaults);
const PRE_ARM = codesOf(TELEMETRY.preArm);

export function readSystemStatus(payload: DataView, report: Report): void {
  const { id, batch } = report;
  const millivolts = payload.getUint16(14, true);
  addBattery(report, payload.getInt8(30), millivolts === UNKNOWN_U16 ? 0 : millivolts);

  const present = payload.getInt32(0, true);
  const enabled = payload.getInt32(4, true);
  const healthy = payload.getInt32(8, true);
  const extendedFaults = payload.getInt32(31, true) & payload.getInt32(35, true) & ~payload.getInt32(39, true);
  const faults = (present & enabled & ~healthy & ~PRE_ARM_BIT & ~EXTENDED_BIT) | (extendedFaults ? SENSOR.other : 0);
  batch.add("sensorFaults", id, present === 0 ? UNKNOWN : faults);
  batch.add("preArm", id, present & PRE_ARM_BIT ? preArmOf(enabled, healthy) : UNKNOWN);
  batch.add("motorsBlocked", id, present & SENSOR.motors ? Number((enabled & SENSOR.motors) === 0) : UNKNOWN);
  batch.add("linkErrors", id, payload.getUint16(20, true));
}

function preArmOf(enabled: number, healthy: number): number {
  if ((enabled & PRE_ARM_BIT) === 0) return PRE_ARM.off;
  return healthy & PRE_ARM_BIT ? PRE_ARM.passed : PRE_ARM.failing;
}

export function readBatteryStatus(payload: DataView, report: Report): void {
  const { id, batch, component } = report;
  const batteryId = payload.getUint8(32);
  if (batteryId > (component.batteryId ?? batteryId)) return;
  component.batteryId = batteryId;
  const cellsMv = cellsMvOf(payload);
  const packMv = cellsMv.reduce((sum, mv) => sum + mv, 0);
  addBattery(report, payload.getInt8(35), packMv);
  const isEachMeasured = packMv > 0 && cellsMv.every((mv) => mv <= MOST_CELL_MV);
  batch.add("batteryCells", id, isEachMeasured ? cellsMv.length : UNKNOWN);
  batch.add("batteryLowestCellV", id, isEachMeasured ? Math.min(...cellsMv) / 1000 : UNKNOWN);
  // Both are extensions, so zeros may mean only that the sender does not have them.
  const state = payload.getUint8(40);
  const faultBits = payload.getInt32(50, true) & 0x7fff_ffff;
  batch.add("batteryState", id, state === 0 ? UNKNOWN : state - 1);
  batch.add("batteryFaultBits", id, state === 0 && faultBits === 0 ? UNKNOWN : faultBits);
}

/** Zeros at the end are padding. One before a further cell, or before the mark of an unused one, is a dead cell. */
function cellsMvOf(payload: DataView): number[] {
  const slots = CELL_OFFSETS.map((at) => payload.getUint16(at, true));
  return slots.slice(0, slots.findLastIndex((mv) => mv > 0) + 1).filter((mv) => mv !== UNKNOWN_U16);
}

/**
 * One message may give only the level and another only the voltage, so a value that is left out replaces nothing.
 * An autopilot without a battery monitor sends 0 V.
 */
function addBattery({ id, batch }: Report, percent: number, millivolts: number): void {
  if (percent >= 0 && percent <= 100) batch.add("batteryPercent", id, percent);
  if (millivolts > 0) batch.add("batteryVoltageV", id, millivolts / 1000);
}
