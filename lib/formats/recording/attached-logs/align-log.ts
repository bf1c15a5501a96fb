// Ties a log's clock to a recording's, whose UTC is only as good as the clock of the computer that made it.
import type { AttachedLog } from "#contract/api/attached-log-schemas.ts";
import { attachedLogMessages as words } from "#contract/messages/attached-logs.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import type { LogBoot } from "#formats/onboard-logs/log/onboard-log.ts";
import { interpolated } from "./log-values.ts";
import type { RecordedPath, RecordedPoint } from "./recorded-path.ts";

/** The mean misfit of a drone's own log: less than any show's spacing, and more for the receiver's own positions. */
const SAME_DRONE_M = { any: 1, ofItsSystemId: 3 };
/** A show flies the same path every night, so beyond this error of the clock, a log must fit as only its own can. */
const PLAUSIBLE_CLOCK_ERROR_MS = 5 * 60_000;
const SAME_FLIGHT = { misfitM: 0.2, voltageV: 0.1 };
/** A path that is shorter tells no time. */
const LEAST_PATH_M = 5;
const SEARCH_STEPS_MS = [1000, 100, 10];
const SHOW_CLOCK_DOUBT_MS = 2000;

export interface Alignment extends Pick<AttachedLog, "alignedBy" | "clockErrorS" | "misfitM"> {
  /** Add it to one of the boot's times for the recording's. */
  shiftMs: number;
  /** The log's altitude at the stage's height 0. Null if the recording does not tell. */
  groundM: number | null;
}

interface Fit {
  shiftMs: number;
  /** NaN if no positions are of the same times. */
  misfitM: number;
  groundM: number;
  /** The points that the log covers. */
  points: RecordedPoint[];
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const utcOf = (unixMs: number): string => new Date(unixMs).toISOString().slice(0, 19).replace("T", " ");

/** How the boot lies in the recording, or why it does not belong there. */
export function alignLog(boot: LogBoot, path: RecordedPath): Alignment | CodedMessage {
  const { systemId, utcOffsetMs, showStartMs } = boot;
  const { id, startedAtMs } = path;
  const gpsShiftMs = (utcOffsetMs ?? Number.NaN) - (startedAtMs ?? Number.NaN);
  const aligned = (alignedBy: Alignment["alignedBy"], { shiftMs, misfitM, groundM }: Fit): Alignment => ({
    ...{ alignedBy, shiftMs, misfitM: rounded(misfitM), groundM: rounded(groundM) },
    clockErrorS: alignedBy === "gpsTime" ? null : rounded((shiftMs - gpsShiftMs) / 1000),
  });
  const isNearGps = (shiftMs: number): boolean => !(Math.abs(shiftMs - gpsShiftMs) > PLAUSIBLE_CLOCK_ERROR_MS);
  const [byGps, best] = [fitOf(boot, path, gpsShiftMs), bestFit(boot, path)];
  if (best && best.misfitM <= SAME_DRONE_M.any && !(byGps.misfitM <= 2 * best.misfitM + 0.05)) {
    if (isNearGps(best.shiftMs) || isSameFlight(boot, best)) return aligned("positions", best);
  }

  const showShiftMs = (path.showStartMs ?? Number.NaN) - (showStartMs ?? Number.NaN);
  const isShowBetter =
    !Number.isNaN(showShiftMs) &&
    isNearGps(showShiftMs) &&
    !(Math.abs(showShiftMs - gpsShiftMs) <= SHOW_CLOCK_DOUBT_MS);
  const byShow = isShowBetter ? fitOf(boot, path, showShiftMs) : undefined;
  const fit = byShow && !(byShow.misfitM > byGps.misfitM) ? byShow : byGps;
  if (Number.isNaN(fit.shiftMs)) return words.logCannotBeAligned();
  const [fromMs, toMs] = spanOf(boot);
  if (toMs + fit.shiftMs < 0 || fromMs + fit.shiftMs > path.durationMs) {
    if (utcOffsetMs === null || startedAtMs === undefined) return words.logCannotBeAligned();
    return words.logOfOtherFlight({ logUtc: utcOf(fromMs + utcOffsetMs), recordingUtc: utcOf(startedAtMs) });
  }
  if (fit.misfitM > SAME_DRONE_M[systemId === id ? "ofItsSystemId" : "any"])
    return words.logOfOtherDrone({ id, distanceM: fit.misfitM.toFixed(1) });
  if (Number.isNaN(fit.misfitM) && systemId !== id) return words.logOfOtherSystemId({ id, systemId: systemId ?? "–" });
  return aligned(fit === byGps ? "gpsTime" : "showClock", fit);
}

/** Of its positions or, without any, of its telemetry. */
function spanOf({ positions, telemetry }: LogBoot): [fromMs: number, toMs: number] {
  const all = positions.timeMs.length > 0 ? [positions] : Object.values(telemetry);
  return [Math.min(...all.map(({ timeMs }) => timeMs[0])), Math.max(...all.map(({ timeMs }) => timeMs.at(-1) ?? 0))];
}

function fitOf({ positions }: LogBoot, path: RecordedPath, shiftMs: number): Fit {
  const { timeMs, latitudeDeg, longitudeDeg, altitudeM } = positions;
  const at = (column: Float64Array, point: RecordedPoint): number =>
    interpolated(timeMs, column, point.timeMs - shiftMs);
  const points = path.points.filter((point) => !Number.isNaN(at(altitudeM, point)));
  if (points.length === 0) return { shiftMs, misfitM: Number.NaN, groundM: Number.NaN, points };
  const projection = new StageProjection(points[0]);
  const groundsM = points.map((point) => at(altitudeM, point) - point.upM);
  const groundM = mean(groundsM);
  const distancesM = points.map((point, row) => {
    const northM = projection.northM(at(latitudeDeg, point)) - projection.northM(point.latitude);
    const eastM = projection.eastM(at(longitudeDeg, point)) - projection.eastM(point.longitude);
    return Math.hypot(northM, eastM, groundsM[row] - groundM);
  });
  return { shiftMs, misfitM: mean(distancesM), groundM, points };
}

/** Of the shifts at which the log covers half of the recorded path or of its own time, and the drone moves. */
function bestFit(boot: LogBoot, path: RecordedPath): Fit | undefined {
  const { points } = path;
  if (!hasMoved(points) || boot.positions.timeMs.length === 0) return undefined;
  const [fromMs, toMs] = spanOf(boot);
  const [firstMs, lastMs] = [points[0].timeMs, points[points.length - 1].timeMs];
  const leastMs = Math.min(toMs - fromMs, lastMs - firstMs) / 2;
  let best: Fit | undefined;
  let range = [firstMs - toMs + leastMs, lastMs - fromMs - leastMs];
  for (const stepMs of SEARCH_STEPS_MS) {
    for (let shiftMs = range[0]; shiftMs <= range[1]; shiftMs += stepMs) {
      const fit = fitOf(boot, path, shiftMs);
      if (fit.misfitM < (best?.misfitM ?? Number.POSITIVE_INFINITY) && hasMoved(fit.points)) best = fit;
    }
    if (!best) return undefined;
    range = [best.shiftMs - stepMs, best.shiftMs + stepMs];
  }
  return best;
}

function hasMoved(points: RecordedPoint[]): boolean {
  if (points.length === 0) return false;
  const from = new StageProjection(points[0]);
  return points.some(
    ({ latitude, longitude, altitudeM }) =>
      Math.hypot(from.northM(latitude), from.eastM(longitude), from.upM(altitudeM)) >= LEAST_PATH_M,
  );
}

function isSameFlight({ telemetry: { batteryVoltageV } }: LogBoot, { misfitM, points, shiftMs }: Fit): boolean {
  const { timeMs, values } = batteryVoltageV ?? { timeMs: new Float64Array(), values: [] };
  const differencesV = points.map((point) => point.voltageV - interpolated(timeMs, values, point.timeMs - shiftMs));
  const differenceV = mean(differencesV.filter((volts) => !Number.isNaN(volts)));
  return misfitM <= SAME_FLIGHT.misfitM && !(Math.abs(differenceV) > SAME_FLIGHT.voltageV);
}

function rounded(value: number): number | null {
  return Number.isNaN(value) ? null : Math.round(value * 100) / 100;
}
