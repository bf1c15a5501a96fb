// What a recording needs of one boot of one log. Times are on the autopilot's clock.
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { GROUND_SLACK_M } from "#formats/mavlink/fleet/height.ts";
import { type LogBoot, POSITION_GAP_MS, type Track } from "#formats/onboard-logs/log/onboard-log.ts";
import { PositionKind } from "#proto";

const LANDED = codesOf(TELEMETRY.landedState);
/** A text log rounds what a binary one holds. */
const SAME_PLACE = [2e-7, 2e-7, 0.02];

export interface KindOfTrack {
  kind: PositionKind;
  timeMs: Float64Array;
  /** As in `AircraftReports`, without the heading. */
  columns: ArrayLike<number>[];
}

type Kept = "systemId" | "utcOffsetMs" | "showStartMs" | "attitudes" | "colors" | "telemetry" | "messages";

export interface LoggedBoot extends Pick<LogBoot, Kept> {
  file: string;
  /** The best first. None is empty, and a boot without positions has none. */
  tracks: KindOfTrack[];
  /** Of its first position or, without any, its first telemetry. */
  fromMs: number;
  toMs: number;
}

export function loggedBootOf(file: string, boot: LogBoot): LoggedBoot {
  const { systemId, utcOffsetMs, showStartMs, attitudes, colors, telemetry, messages } = boot;
  const tracks = tracksOf(boot).filter(({ timeMs }) => timeMs.length > 0);
  const heard = Object.values(telemetry);
  const lastOf = (all: Array<{ timeMs: Float64Array }>) => Math.max(...all.map(({ timeMs }) => timeMs.at(-1) ?? 0));
  const fromMs = tracks.at(0)?.timeMs[0] ?? Math.min(...heard.map(({ timeMs }) => timeMs[0]));
  // What an aircraft logged long after it lost its position may be the cause, so it keeps its time.
  const toMs = lastOf(heard) - lastOf(tracks) > POSITION_GAP_MS ? lastOf(heard) : lastOf(tracks);
  return { file, systemId, utcOffsetMs, showStartMs, attitudes, colors, telemetry, messages, tracks, fromMs, toMs };
}

function tracksOf({ positions, gpsPositions, localPositions }: LogBoot): KindOfTrack[] {
  const { timeMs, northM, eastM, upM } = localPositions;
  if (positions.timeMs.length === 0) return [{ kind: PositionKind.LOCAL, timeMs, columns: [northM, eastM, upM] }];
  const best = { kind: PositionKind.GLOBAL, timeMs: positions.timeMs, columns: columnsOf(positions) };
  let row = 0;
  const whileEstimatorIsSilent = [...gpsPositions.timeMs.keys()].filter((at) => {
    while (best.timeMs[row + 1] <= gpsPositions.timeMs[at]) row++;
    return gpsPositions.timeMs[at] - best.timeMs[row] > POSITION_GAP_MS;
  });
  const pick = (column: Float64Array) => Float64Array.from(whileEstimatorIsSilent, (at) => column[at]);
  const columns = columnsOf(gpsPositions).map(pick);
  return [best, { kind: PositionKind.RAW_GPS, timeMs: pick(gpsPositions.timeMs), columns }];
}

function columnsOf({ latitudeDeg, longitudeDeg, altitudeM, aboveHomeM }: Track): Float64Array[] {
  return [latitudeDeg, longitudeDeg, altitudeM, aboveHomeM];
}

/** Whether they are one log, of which one may be cut short or converted to text. */
export function areCopies(a: LoggedBoot, b: LoggedBoot): boolean {
  const [[first], [second]] = [a.tracks, b.tracks];
  const clocksDifferMs = Math.abs(a.fromMs - b.fromMs) + Math.abs((a.utcOffsetMs ?? 0) - (b.utcOffsetMs ?? 0));
  if (a.systemId !== b.systemId || clocksDifferMs > 2) return false;
  const rows = Math.min(first.timeMs.length, second.timeMs.length);
  for (let row = 0; row < rows; row++) {
    if (SAME_PLACE.some((most, axis) => Math.abs(first.columns[axis][row] - second.columns[axis][row]) > most))
      return false;
  }
  return true;
}

/** By what it says of itself or, if it says nothing, by its height. */
export function hasFlown({ telemetry, tracks }: LoggedBoot): boolean {
  if (telemetry.landedState?.values.includes(LANDED.inAir)) return true;
  const heightsM = tracks.at(0)?.columns[2] ?? [];
  if (staysDisarmed({ telemetry })) return false;
  return Array.prototype.some.call(heightsM, (heightM: number) => Math.abs(heightM - heightsM[0]) > GROUND_SLACK_M);
}

export function staysDisarmed({ telemetry }: Pick<LoggedBoot, "telemetry">): boolean {
  return telemetry.armed?.values.every((armed) => armed === 0) ?? false;
}

export function endsOnGround({ telemetry }: Pick<LoggedBoot, "telemetry">): boolean {
  return telemetry.armed?.values.at(-1) === 0 || telemetry.landedState?.values.at(-1) === LANDED.onGround;
}

export function beginsInAir({ tracks }: LoggedBoot): boolean {
  return (tracks[0].columns.at(3)?.[0] ?? 0) > GROUND_SLACK_M;
}
