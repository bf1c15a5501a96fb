import type { DroneSeries } from "#contract/api/review-schemas.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import type { DroneRecord } from "#engines/review/drone-record.ts";
import { knownOrNull, toDigits } from "#engines/review/steps.ts";
import { FlightReader } from "#formats/recording/review/flight-reader.ts";
import type { FlightSource } from "#formats/recording/review/flight-source.ts";
import { anchorIn } from "#formats/recording/setup/read-setup.ts";

/** On Earth it is where the drone's own GPS had it, or else where the anchor of that time puts it. */
export async function lastKnownOf(source: FlightSource, { id, last }: DroneRecord): Promise<DroneSeries["lastKnown"]> {
  if (!last) return null;
  const { timeS, frameS, positionCm, isAirborne } = last;
  const [x, y, z] = positionCm;
  const moment = await new FlightReader(source).at(frameS).catch(() => undefined);
  const anchor = moment?.status && anchorIn(moment.status);
  const stage = anchor && new StageProjection(anchor);
  const reported = moment?.aircraft.gpsOf(id, positionCm) ?? [];
  const projected = stage ? [stage.latitude(x / 100), stage.longitude(y / 100), anchor.altitudeM + z / 100] : [];
  const [latitude, longitude, altitudeM] = Number.isFinite(reported[0]) ? reported : projected;
  return {
    ...{ timeS: toDigits(Math.max(0, timeS), 3), positionCm: { x, y, z }, isAirborne },
    ...{
      latitude: knownOrNull(latitude, 7),
      longitude: knownOrNull(longitude, 7),
      altitudeM: knownOrNull(altitudeM, 2),
    },
  };
}
