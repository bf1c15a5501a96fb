// Skybrush's show status, in a DATA message. Older firmware ends it early, and what it leaves out is unknown.
import { bitsOf, codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { MavlinkFrame } from "./frame.ts";
import { type Report, readCompactPosition } from "./positions.ts";

const UNKNOWN = Number.NaN;
const STATUS_TYPE = 0x5b;
/** Offsets in the payload, whose data follow a type and a length. The long form goes on from `position`. */
// biome-ignore format: a table of offsets
const AT = {
  length: 1, data: 2, start: 2, color: 6, flags: 8, stage: 9, gps: 10, moreFlags: 11, clock: 12, rtk: 14, position: 16,
  showId: 44, trajectory: 48,
};
const SECONDS_PER_WEEK = 604_800;
const HAS_START_TIME = 0x40;
const IS_AUTHORISED = 0x04;
const NO_TRAJECTORY = 0xffff;

const STAGE = codesOf(TELEMETRY.showStage);
const AUTHORISATION = codesOf(TELEMETRY.authorisation);
const MISSING = bitsOf(TELEMETRY.showMissing);
const FAULT = bitsOf(TELEMETRY.showFaults);

export function isShowStatus({ name, payload }: MavlinkFrame): boolean {
  const isData = name === "DATA16" || name === "DATA32" || name === "DATA64" || name === "DATA96";
  return isData && payload.getUint8(0) === STATUS_TYPE;
}

/** The long form, which takes the place of GLOBAL_POSITION_INT. */
export function isCompactShowStatus(frame: MavlinkFrame): boolean {
  return isShowStatus(frame) && endOf(frame.payload) > AT.position;
}

/** Returns false if its position is impossible. */
export function readShowStatus(frame: MavlinkFrame, report: Report): boolean {
  const { payload } = frame;
  const { id, batch } = report;
  const end = endOf(payload);
  frame.cutPayload(end);
  const outcome = end > AT.position ? readCompactPosition(frame, AT.position, report) : undefined;
  if (outcome === "late") return true;
  if (end >= AT.color + 2) batch.addRgb565(id, payload.getUint16(AT.color, true));
  if (end > AT.stage) readProgress(payload, end, report);
  if (end > AT.gps) batch.addFix(id, payload.getUint8(AT.gps) & 0x07, payload.getUint8(AT.gps) >> 3, UNKNOWN);
  if (end > AT.moreFlags) batch.add("bootCount", id, payload.getUint8(AT.moreFlags) & 0x03);
  if (end > AT.rtk) {
    batch.add("rtkMessages1", id, correctionsOf(payload.getUint8(AT.rtk)));
    batch.add("rtkMessages2", id, correctionsOf(payload.getUint8(AT.rtk + 1)));
  }
  // The two numbers before these are left unread: the firmware and its server disagree on what they are.
  if (end >= AT.trajectory + 2) {
    const trajectory = payload.getUint16(AT.trajectory, true);
    batch.add("showId", id, payload.getUint32(AT.showId, true));
    batch.add("trajectoryIndex", id, trajectory === NO_TRAJECTORY ? UNKNOWN : trajectory);
  }
  return outcome !== "impossible";
}

function endOf(payload: DataView): number {
  return AT.data + payload.getUint8(AT.length);
}

function readProgress(payload: DataView, end: number, { id, batch }: Report): void {
  const flags = payload.getUint8(AT.flags);
  const stageByte = payload.getUint8(AT.stage);
  const moreFlags = payload.getUint8(AT.moreFlags);
  const stage = stageByte & 0x0f;
  // Older firmware has only the flag, and no scopes.
  const scope = (moreFlags >> 2) & 0x03 || (flags & IS_AUTHORISED ? AUTHORISATION.live : AUTHORISATION.none);
  // The clock means nothing outside the stages of a show, or while the drone waits to be told when to start.
  const hasStart = stage > STAGE.waiting || (flags & HAS_START_TIME) !== 0;
  const hasClock = end >= AT.clock + 2 && hasStart && stage >= STAGE.waiting && stage <= STAGE.error;
  batch.add("showStage", id, stage);
  batch.add("showMissing", id, missingOf(flags));
  batch.add("showFaults", id, faultsOf(flags, stageByte, moreFlags));
  batch.add("authorisation", id, scope);
  batch.add("showStartGpsMs", id, startOf(payload.getInt32(AT.start, true)));
  batch.add("showClockS", id, hasClock ? payload.getInt16(AT.clock, true) : UNKNOWN);
}

function missingOf(flags: number): number {
  return (
    (flags & 0x80 ? 0 : MISSING.show) |
    (flags & HAS_START_TIME ? 0 : MISSING.startTime) |
    (flags & 0x20 ? 0 : MISSING.origin) |
    (flags & 0x10 ? 0 : MISSING.orientation) |
    (flags & 0x08 ? 0 : MISSING.geofence)
  );
}

function faultsOf(flags: number, stageByte: number, moreFlags: number): number {
  return (
    (flags & 0x02 ? FAULT.gpsTime : 0) |
    (flags & 0x01 ? FAULT.fenceBreached : 0) |
    (stageByte & 0x80 ? FAULT.misplaced : 0) |
    (moreFlags & 0x80 ? FAULT.offCourse : 0) |
    (moreFlags & 0x40 ? FAULT.escErrors : 0)
  );
}

/** Twenty bits of seconds and ten of milliseconds. Unset is all ones, which is no second of a week. */
function startOf(packed: number): number {
  const seconds = packed & 0xfffff;
  return seconds < SECONDS_PER_WEEK ? seconds * 1000 + ((packed >> 20) & 0x3ff) : UNKNOWN;
}

/** The count is sent plus 1, and 0 is a port that has never had a correction. */
function correctionsOf(byte: number): number {
  return byte === 0 ? UNKNOWN : byte - 1;
}
