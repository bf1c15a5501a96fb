import type { RouteAnchor } from "#contract/api/flight-path-schemas.ts";
import { flightPathMessages } from "#contract/messages/flight-paths.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import type { GpsTrack } from "#formats/gps-logs/gps-track.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import { FlightPathError } from "./flight-path-error.ts";
import type { Path, Vector } from "./path.ts";

export const REACH_M = CURVE_LIMITS.positionCm / 100;

export interface Waypoint {
  name: string;
  pointM: Vector;
  hasHeight: boolean;
}

interface StagePath extends Path {
  origin: RouteAnchor;
  waypoints: Waypoint[];
}

/** Projects a track into the stage frame. Heights above ground are kept, so its origin is then on the ground. */
export function stagePathOf(track: GpsTrack, anchor: RouteAnchor | undefined): StagePath {
  const { latitudes, longitudes, altitudesM, timesS } = track;
  if (latitudes.length < 2) throw new FlightPathError(flightPathMessages.flightPathTooFewFixes());
  const firstAltitudeM = track.altitudeBase === "seaLevel" ? altitudesM?.[0] : undefined;
  const { latitude = latitudes[0], longitude = longitudes[0], altitudeM = firstAltitudeM } = anchor ?? {};
  const zeroM = firstAltitudeM === undefined ? 0 : (altitudeM ?? 0);
  const stage = new StageProjection({ latitude, longitude, altitudeM: zeroM });

  const pointsM = new Float64Array(latitudes.length * 3);
  for (let index = 0; index < latitudes.length; index++) {
    const northM = stage.northM(latitudes[index]);
    const eastM = stage.eastM(longitudes[index]);
    const upM = altitudesM ? stage.upM(altitudesM[index]) : 0;
    if (!(Math.max(Math.abs(northM), Math.abs(eastM), Math.abs(upM)) <= REACH_M)) {
      const km = (Math.hypot(stage.distanceM(latitudes[index], longitudes[index]), upM) / 1000).toFixed(0);
      const params = { fix: index + 1, km, mostKm: REACH_M / 1000 };
      if (anchor)
        throw new FlightPathError(
          flightPathMessages.flightPathFarFromAnchor(params),
          "anchor",
          index === 0 ? startOf(track) : undefined,
        );
      throw new FlightPathError(flightPathMessages.flightPathFarFix(params));
    }
    pointsM[index * 3] = northM;
    pointsM[index * 3 + 1] = eastM;
    pointsM[index * 3 + 2] = upM;
  }
  const waypoints = track.waypoints.map((point): Waypoint => {
    const upM = stage.upM(point.altitudeM ?? zeroM);
    const hasHeight = point.altitudeM !== undefined && altitudesM !== undefined;
    return { name: point.name, pointM: [stage.northM(point.latitude), stage.eastM(point.longitude), upM], hasHeight };
  });
  return { pointsM, timesS, waypoints, origin: { latitude, longitude, ...(altitudeM !== undefined && { altitudeM }) } };
}

/** The first fix as `lat,lon[,m]`, with its altitude only if that is above sea level. */
export function startOf({ latitudes, longitudes, altitudesM, altitudeBase }: GpsTrack): string {
  return [latitudes[0], longitudes[0], ...(altitudesM && altitudeBase === "seaLevel" ? [altitudesM[0]] : [])].join();
}
