import { gpsTrackMessages } from "#contract/messages/gps-tracks.ts";
import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";
import { ImportError } from "../files/import-error.ts";
import type { Fix, RawGpsTrack } from "./fixes.ts";
import type { GpsTrack } from "./gps-track.ts";
import { orderTimes } from "./order-times.ts";
import { withoutOutliers } from "./outliers.ts";
import { clearZeroHeights } from "./zero-heights.ts";

const HIGHEST_M = 100_000;

/** A receiver without a fix reports 0,0. */
export function isPlaced({ latitude, longitude }: Fix): boolean {
  return !Number.isNaN(latitude + longitude) && (latitude !== 0 || longitude !== 0);
}

export function isOnEarth({ latitude, longitude, altitudeM }: Fix): boolean {
  return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && !(Math.abs(altitudeM) > HIGHEST_M);
}

/** Drops unusable fixes and repairs times and heights, with a warning for each kind of change. */
export function cleanGpsTrack(raw: RawGpsTrack, entry: string): Omit<GpsTrack, "waypoints"> {
  const warnings = [...raw.warnings];
  let fixes = raw.fixes;
  const drop = (isDropped: (fix: Fix) => boolean, warning: (params: { count: number }) => CodedMessage): void => {
    if (!fixes.some(isDropped)) return;
    const kept = fixes.filter((fix) => !isDropped(fix));
    warnings.push(warning({ count: fixes.length - kept.length }));
    fixes = kept;
  };
  drop(({ latitude, longitude }) => Number.isNaN(latitude + longitude), gpsTrackMessages.gpsDroppedUnplaced);
  drop((fix) => !isPlaced(fix), gpsTrackMessages.gpsDroppedAtZero);
  const lost = fixes.find((fix) => !isOnEarth(fix));
  if (lost) throw offEarth(lost, raw.fixes.indexOf(lost), entry);

  const timed = fixes.filter(({ timeS }) => !Number.isNaN(timeS));
  const isTimed = timed.length * 2 > fixes.length && timed.some(({ timeS }) => timeS !== timed[0].timeS);
  if (isTimed) {
    drop(({ timeS }) => Number.isNaN(timeS), gpsTrackMessages.gpsDroppedUntimed);
    fixes = orderTimes(fixes, entry, warnings);
  } else if (timed.length > 0) warnings.push(gpsTrackMessages.gpsTimesUnused());
  if (fixes.length < 2) {
    const causes = warnings.reduce<MessageParam>(
      (earlier, cause) => gpsTrackMessages.gpsNextCause({ earlier, cause }),
      "",
    );
    throw new ImportError(entry, gpsTrackMessages.gpsTooFewPoints({ count: fixes.length, causes }));
  }

  const zeros = clearZeroHeights(fixes, raw.altitudeBase, isTimed);
  if (zeros > 0) warnings.push(gpsTrackMessages.gpsZeroHeightsIgnored({ count: zeros }));
  let numbers: Map<Fix, number> | undefined;
  const numberOf = (fix: Fix): number => {
    numbers ??= new Map(raw.fixes.map((each, at) => [each, at + 1]));
    return numbers.get(fix) ?? 0;
  };
  fixes = withoutOutliers(fixes, isTimed, numberOf, warnings);

  const column = (read: (fix: Fix) => number): Float64Array => {
    const values = new Float64Array(fixes.length);
    for (let at = 0; at < values.length; at++) values[at] = read(fixes[at]);
    return values;
  };
  const heightsM = column((fix) => fix.altitudeM);
  const startS = fixes[0].timeS;
  return {
    name: raw.name,
    latitudes: column((fix) => fix.latitude),
    longitudes: column((fix) => fix.longitude),
    altitudesM: filledHeights(heightsM, warnings),
    altitudeBase: raw.altitudeBase,
    // To the nanosecond, which hides the rounding of a difference.
    timesS: isTimed ? column((fix) => Math.round((fix.timeS - startS) * 1e9) / 1e9) : undefined,
    pointsInFile: raw.fixes.length,
    warnings,
  };
}

function offEarth({ latitude, longitude, altitudeM, line }: Fix, index: number, entry: string): ImportError {
  const where = { entry, line };
  const point = line ? gpsTrackMessages.gpsThePoint() : gpsTrackMessages.gpsNumberedPoint({ point: index + 1 });
  if (Math.abs(altitudeM) > HIGHEST_M)
    return new ImportError(where, gpsTrackMessages.gpsPointTooHigh({ point, metres: altitudeM }));
  const isSwapped = Math.abs(latitude) <= 180 && Math.abs(longitude) <= 90;
  const refusal = isSwapped ? gpsTrackMessages.gpsPointSwapped : gpsTrackMessages.gpsPointNotDegrees;
  return new ImportError(where, refusal({ point, latitude, longitude }));
}

/** Interpolates missing heights linearly. Unset if all are missing. */
function filledHeights(heightsM: Float64Array, warnings: CodedMessage[]): Float64Array | undefined {
  let known = -1;
  let missing = 0;
  for (let at = 0; at < heightsM.length; at++) {
    if (Number.isNaN(heightsM[at])) {
      missing++;
      continue;
    }
    const fromM = heightsM[known < 0 ? at : known];
    for (let gap = known + 1; gap < at; gap++) {
      heightsM[gap] = fromM + ((heightsM[at] - fromM) * (gap - known)) / (at - known);
    }
    known = at;
  }
  if (known < 0) return undefined;
  if (missing > 0) warnings.push(gpsTrackMessages.gpsHeightsInterpolated({ count: missing }));
  return heightsM.fill(heightsM[known], known);
}
