// What an attached log knows of a drone and the recording does not. It is given apart, since it is no evidence.
import type { LogFill } from "#contract/api/attached-log-schemas.ts";
import { EVENT_LIMITS } from "#contract/limits/recording-limits.ts";
import { eventMessages } from "#contract/messages/events.ts";
import { knownValue, TELEMETRY, type TelemetryName } from "#contract/telemetry/fields.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { countUpTo } from "#core/time/count-up-to.ts";
import { durationSOf } from "../format.ts";
import { FlightFile } from "../review/flight-file.ts";
import { FlightReader } from "../review/flight-reader.ts";
import { listEvents } from "../review/read-events.ts";
import { type AlignedBoot, readAlignedBoots } from "./attached-log.ts";
import { interpolated, latest } from "./log-values.ts";

const MOST_POINTS = 3000;
const LEAST_STEP_S = 0.1;
const SPEED_OVER_MS = 500;
/** A message that came by radio within this time is the log's own. */
const SAME_MESSAGE_S = 3;
/** The series that are rows of the telemetry table. */
const ROWS = {
  ...{ batteryV: "batteryVoltageV", batteryPercent: "batteryPercent", gpsFix: "gpsFix", satellites: "satellites" },
  ...{ hdop: "hdop", horizontalAccuracyM: "horizontalAccuracyM", estimatorRatio: "estimatorRatio" },
  vibrationMps2: "vibrationMPerS2",
  lowestCellV: "batteryLowestCellV",
} as const satisfies Record<string, TelemetryName>;

type Recorded = Pick<LogFill, "timesS" | "series">;
type Reader = (boot: AlignedBoot, timeMs: number) => number;

/** Null if the drone has no log. `recorded` is its series from `fromS` to `toS`. */
export async function fillFromLog(
  path: string,
  droneId: number,
  recorded: Recorded,
  span: { fromS?: number | undefined; toS?: number | undefined } = {},
): Promise<LogFill | null> {
  const boots = await readAlignedBoots(path, droneId);
  if (boots.length === 0) return null;
  const file = await FlightFile.open(path);
  try {
    const durationS = durationSOf(file.index);
    const [fromS, toS] = [span.fromS ?? 0, Math.min(span.toS ?? durationS, durationS)];
    const stepS = Math.max(LEAST_STEP_S, (toS - fromS) / MOST_POINTS);
    const count = Math.max(0, Math.floor((toS - fromS) / stepS) + 1);
    const timesS = Array.from({ length: count }, (_, at) => rounded(fromS + at * stepS));
    const anchor = (await new FlightReader(file).at(toS))?.status?.anchor;
    const readers = readersOf(anchor?.isSet ? new StageProjection(anchor) : undefined);
    const series = Object.entries(readers).map(([name, read]) => [
      name,
      timesS.map((timeS) => (isRecorded(recorded, name, timeS) ? null : valueAt(boots, read, timeS))),
    ]);
    const { events } = await listEvents(file, { ids: String(droneId), limit: EVENT_LIMITS.most });
    const messages = messagesOf(boots).filter(
      ({ timeS, detail }) =>
        timeS >= fromS &&
        timeS <= toS &&
        !events.some((event) => event.detail === detail && Math.abs(event.timeS - timeS) <= SAME_MESSAGE_S),
    );
    return { timesS, series: Object.fromEntries(series), messages };
  } finally {
    await file.close();
  }
}

function readersOf(projection: StageProjection | undefined): Record<string, Reader> {
  const placeOf = ({ positions, groundM }: AlignedBoot, timeMs: number): number[] => {
    const at = (column: Float64Array): number => interpolated(positions.timeMs, column, timeMs);
    const upM = at(positions.altitudeM) - (groundM ?? projection?.anchor.altitudeM ?? Number.NaN);
    return projection
      ? [projection.northM(at(positions.latitudeDeg)), projection.eastM(at(positions.longitudeDeg)), upM]
      : [];
  };
  const speedMps: Reader = (boot, timeMs) => {
    const [from, to] = [-1, 1].map((side) => placeOf(boot, timeMs + (side * SPEED_OVER_MS) / 2));
    return (Math.hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]) * 1000) / SPEED_OVER_MS;
  };
  const rows = Object.entries(ROWS).map(([name, row]): [string, Reader] => [
    name,
    ({ telemetry: { [row]: own } }, timeMs) =>
      knownValue(TELEMETRY[row], own && latest(own.timeMs, own.values, timeMs)),
  ]);
  return {
    northM: (boot, timeMs) => placeOf(boot, timeMs)[0],
    eastM: (boot, timeMs) => placeOf(boot, timeMs)[1],
    upM: (boot, timeMs) => placeOf(boot, timeMs)[2],
    speedMps,
    deviationM: ({ deviations: { timeMs, horizontalM, verticalM } }, atMs) =>
      Math.hypot(interpolated(timeMs, horizontalM, atMs), interpolated(timeMs, verticalM, atMs)),
    ...Object.fromEntries(rows),
  };
}

function valueAt(boots: AlignedBoot[], read: Reader, timeS: number): number | null {
  const value = boots.map((boot) => read(boot, timeS * 1000 - boot.shiftMs)).findLast(Number.isFinite);
  return value === undefined ? null : rounded(value);
}

/** Whether the recording has a value at this time, or on both sides of it. */
function isRecorded({ timesS, series }: Recorded, name: string, timeS: number): boolean {
  const after = countUpTo(timesS, timeS, (each) => each);
  const isKnown = (row: number): boolean => typeof series[name]?.[row] === "number";
  return isKnown(after - 1) && (timesS[after - 1] === timeS || isKnown(after));
}

function messagesOf(boots: AlignedBoot[]): LogFill["messages"] {
  return boots.flatMap(({ messages, shiftMs }) =>
    messages.map(({ timeMs, severity, text, coded = eventMessages.aircraftSaid({ text }) }) => {
      return { timeS: rounded((timeMs + shiftMs) / 1000), severity, ...coded };
    }),
  );
}

function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}
