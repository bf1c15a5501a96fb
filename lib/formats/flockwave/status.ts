// One drone's status, as rows of the telemetry table. Its lists may be cut short, and may hold null.
import { MAX_COORDINATE_M } from "#contract/limits/datagram-limits.ts";
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { PositionKind } from "#proto";
import type { PendingBatch } from "../mavlink/batch.ts";
import type { Drone } from "./drone.ts";
import { addCodeRows } from "./error-codes.ts";
import { type Fields, listOf, numberOf, textOf } from "./json-values.ts";
import { preArmOf } from "./preflight.ts";
import { addShowRows } from "./show-text.ts";

const UNKNOWN = Number.NaN;
const UNITS_PER_DEGREE = 1e7;
const MOST_MM = MAX_COORDINATE_M * 1000;
const MOST_BYTE = 254;
const MODE = codesOf(TELEMETRY.flightMode);

// biome-ignore format: a table of words
const MODES = new Map(Object.entries({
  "": UNKNOWN, show: MODE.Show, stab: MODE.Stabilize, acro: MODE.Acro, alt: MODE.AltHold, pos: MODE.PosHold,
  loiter: MODE.Loiter, guided: MODE.Guided, auto: MODE.Auto, mission: MODE.Mission, takeoff: MODE["Take-off"],
  rth: MODE.RTL, land: MODE.Land, brake: MODE.Brake, circle: MODE.Circle, follow: MODE.Follow, manual: MODE.Manual,
}));

/** Where a status goes, and when the server had it, on our clock. */
export interface Report {
  batch: PendingBatch;
  sender: string;
  nowMs: number;
  /** A server gives no clock of the aircraft's. */
  clockMs: 0;
}

/** Returns false if its position is impossible, and so was left out. */
export function readStatus(status: Fields, drone: Drone, report: Report): boolean {
  const { batch } = report;
  const { id } = drone;
  batch.hear(id, drone.name);
  const codes = listOf(status.errors).filter((code) => typeof code === "number");
  if (Array.isArray(status.errors)) addCodeRows(batch, drone, codes, metresOf(listOf(status.position)[3]));
  addShowRows(batch, drone, status.debug);
  batch.add("preArm", id, preArmOf(drone, report.nowMs));
  batch.add("flightMode", id, MODES.get(textOf(status.mode)) ?? MODE.Other);
  addBattery(batch, id, listOf(status.battery));
  addFix(batch, id, listOf(status.gps));
  addSignal(batch, id, listOf(status.rssi));
  addLight(batch, id, numberOf(status.light, 0, 0xffff));
  addAttitude(batch, id, listOf(status.attitude));
  return addPosition(status, drone, report);
}

function addBattery(batch: PendingBatch, id: number, battery: readonly unknown[]): void {
  batch.add("batteryVoltageV", id, numberOf(battery[0], 1, 10_000) / 10);
  batch.add("batteryPercent", id, Math.round(numberOf(battery[1], 0, 100)));
  // The server withholds a percentage that it does not trust.
  batch.add("batteryPercentTrusted", id, 1);
}

function addFix(batch: PendingBatch, id: number, gps: readonly unknown[]): void {
  const fix = numberOf(gps[0], 0, MOST_BYTE);
  batch.addFix(id, fix, numberOf(gps[1], 0, MOST_BYTE), numberOf(gps[3], 1) / 1000);
  batch.add("horizontalAccuracyM", id, numberOf(gps[2], 1) / 1000);
}

/** One good channel is enough. */
function addSignal(batch: PendingBatch, id: number, channels: readonly unknown[]): void {
  let best = -1;
  for (const percent of channels) if (numberOf(percent, 0, 100) > best) best = numberOf(percent);
  batch.add("signalPercent", id, best < 0 ? UNKNOWN : best);
}

function addLight(batch: PendingBatch, id: number, rgb565: number): void {
  if (!Number.isNaN(rgb565)) batch.addRgb565(id, rgb565);
}

function addAttitude(batch: PendingBatch, id: number, attitude: readonly unknown[]): void {
  const rollDeg = numberOf(attitude[0], -1800, 1800) / 10;
  const pitchDeg = numberOf(attitude[1], -1800, 1800) / 10;
  const yawDeg = headingOf(attitude[2]);
  if (!Number.isNaN(rollDeg + pitchDeg + yawDeg)) batch.attitudes.add(id, rollDeg, pitchDeg, yawDeg);
}

function addPosition(status: Fields, drone: Drone, report: Report): boolean {
  const global = listOf(status.position);
  const isLocal = !global[0] && !global[1] && Array.isArray(status.positionXYZ);
  const position = isLocal ? listOf(status.positionXYZ) : global;
  if (position.length === 0 || isRepeat(position, isLocal ? status.velocityXYZ : status.velocity, drone)) return true;
  if (drone.position.length > position.length) drone.position.length = position.length;
  for (let axis = 0; axis < position.length; axis++) drone.position[axis] = position[axis];
  const { batch, sender } = report;
  if (isLocal) {
    // Its frame is right-handed, so y points west.
    const [northM, westM, upM] = [metresOf(position[0]), metresOf(position[1]), metresOf(position[2])];
    if (Number.isNaN(northM + westM + upM)) return false;
    batch.addPosition(drone.id, PositionKind.LOCAL, sender, [northM, 0 - westM, upM, UNKNOWN, UNKNOWN], report);
    return true;
  }
  const latitude = numberOf(position[0] ?? 0) / UNITS_PER_DEGREE;
  const longitude = numberOf(position[1] ?? 0) / UNITS_PER_DEGREE;
  if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) return false;
  const values = [
    latitude,
    longitude,
    metresOf(position[2]),
    metresOf(position[3]),
    headingOf(status.heading),
  ] as const;
  batch.addPosition(drone.id, PositionKind.GLOBAL, sender, values, report);
  return true;
}

/** Any message from a drone renews its whole status. One that moves is not in the same place to the millimetre. */
function isRepeat(position: readonly unknown[], velocity: unknown, { isFlying, position: last }: Drone): boolean {
  return isFlying && position.every((value, axis) => value === last[axis]) && listOf(velocity).some(Boolean);
}

function metresOf(millimetres: unknown): number {
  return numberOf(millimetres, -MOST_MM, MOST_MM) / 1000;
}

function headingOf(decidegrees: unknown): number {
  return ((numberOf(decidegrees, -3600, 3600) + 3600) % 3600) / 10;
}
