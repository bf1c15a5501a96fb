import { anchorIn } from "#contract/api/flight-path-options.ts";
import type { RouteOptions } from "#contract/api/flight-path-schemas.ts";
import { flightPathMessages } from "#contract/messages/flight-paths.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import type { GpsTrack } from "#formats/gps-logs/gps-track.ts";
import { UNPLACED } from "#model/shows/placement.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { FlightPathError } from "./flight-path-error.ts";
import { type FlightPath, makeFlightPath } from "./make-flight-path.ts";
import { REACH_M, startOf } from "./stage-path.ts";

/**
 * A flight path over terrain with true heights, which is given in the stage frame of `site`. The show is placed at its
 * own origin on Earth, so that it stays over that ground when the anchor moves.
 */
export function flightPathOverSite(
  track: GpsTrack,
  options: RouteOptions,
  ground: HeightField,
  site: GeoPoint,
): FlightPath {
  const stage = new StageProjection(site);
  const awayM = stage.distanceM(track.latitudes[0], track.longitudes[0]);
  if (awayM > REACH_M) {
    const cause = flightPathMessages.flightPathFarFromSite({ km: (awayM / 1000).toFixed(0) });
    throw new FlightPathError(cause, "aboveTerrainM", startOf(track));
  }
  const { latitude, longitude, altitudeM = site.altitudeM } = anchorIn(options.anchor ?? "") ?? site;
  const origin = { latitude, longitude, altitudeM };
  const own = new StageProjection(origin);
  const { centreCm, lowM, highM } = ground.terrain;
  const terrain = {
    ...ground.terrain,
    centreCm: {
      x: 100 * own.northM(stage.latitude(centreCm.x / 100)),
      y: 100 * own.eastM(stage.longitude(centreCm.y / 100)),
    },
    lowM: own.upM(site.altitudeM + lowM),
    highM: own.upM(site.altitudeM + highM),
  };
  const anchor = [latitude, longitude, altitudeM].join();
  const path = makeFlightPath(track, { ...options, anchor }, new HeightField(ground.map, terrain));
  return { ...path, show: { ...path.show, placement: { ...UNPLACED, origin } } };
}
