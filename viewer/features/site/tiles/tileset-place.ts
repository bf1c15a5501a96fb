import { Matrix4, Vector3 } from "three";
import { ecefFromGeo, geoFromEcef } from "#core/geo/ecef.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { RADIANS_PER_DEGREE } from "#core/geo/units.ts";

/** A larger tileset has no centre that is worth going to. */
const CONTINENT_RADIUS_M = 3_000_000;
/** A tileset that stays further than this from the Earth's surface is in coordinates of its own. */
const SURFACE_M = 100_000;

/** The members of a root tile's JSON that say where it is. */
export interface RootJson {
  boundingVolume: { box?: number[]; region?: number[]; sphere?: number[] };
  transform?: number[];
}

/** A tileset's centre and size. Heights are above the WGS84 ellipsoid. */
export interface TilesetPlace {
  latitude: number;
  longitude: number;
  radiusM: number;
  /** A guess at its ground: the bottom of a box or a region, or the middle of a sphere. */
  groundM: number;
  topM: number;
}

export type Whereabouts = TilesetPlace | "worldwide" | "notOnEarth";

export function whereaboutsOf({ boundingVolume: { box, region, sphere = [] }, transform }: RootJson): Whereabouts {
  const ecefFromRoot = transform ? new Matrix4().fromArray(transform) : new Matrix4();
  const place = region
    ? placeOfRegion(region)
    : box
      ? placeOfBox(box, ecefFromRoot)
      : placeOfSphere(sphere, ecefFromRoot);
  if (place.radiusM > CONTINENT_RADIUS_M) return "worldwide";
  return Math.abs(place.groundM) < SURFACE_M + place.radiusM ? place : "notOnEarth";
}

/** Along the great circle. The bearing is clockwise from north, from 0 up to 360. */
export function courseTo(
  { latitude, longitude }: TilesetPlace,
  from: GeoPoint,
): { distanceM: number; bearingDeg: number } {
  const [fromRad, toRad, acrossRad] = [from.latitude, latitude, longitude - from.longitude].map(
    (angleDeg) => angleDeg * RADIANS_PER_DEGREE,
  );
  const bearingRad = Math.atan2(
    Math.sin(acrossRad) * Math.cos(toRad),
    Math.cos(fromRad) * Math.sin(toRad) - Math.sin(fromRad) * Math.cos(toRad) * Math.cos(acrossRad),
  );
  return {
    distanceM: new StageProjection(from).distanceM(latitude, longitude),
    bearingDeg: (bearingRad / RADIANS_PER_DEGREE + 360) % 360,
  };
}

/** A region ignores the tile's transform, and may cross the 180th meridian. */
function placeOfRegion([west, south, east, north, groundM, topM]: number[]): TilesetPlace {
  const widthRad = east >= west ? east - west : east - west + 2 * Math.PI;
  const latitude = (south + north) / 2 / RADIANS_PER_DEGREE;
  const longitude = (((west + widthRad / 2) / RADIANS_PER_DEGREE + 540) % 360) - 180;
  const centre = new StageProjection({ latitude, longitude, altitudeM: 0 });
  const cornersM = [south, north].map((edge) => centre.distanceM(edge / RADIANS_PER_DEGREE, west / RADIANS_PER_DEGREE));
  return { latitude, longitude, radiusM: Math.max(...cornersM), groundM, topM };
}

function placeOfBox(box: number[], ecefFromRoot: Matrix4): TilesetPlace {
  const centreM = new Vector3().fromArray(box).applyMatrix4(ecefFromRoot);
  const linear = ecefFromRoot.clone().setPosition(0, 0, 0);
  const halfAxesM = [3, 6, 9].map((at) => new Vector3().fromArray(box, at).applyMatrix4(linear));
  const { latitude, longitude, altitudeM } = geoFromEcef(centreM, 0);
  const up = new Vector3().copy(ecefFromGeo({ latitude, longitude, altitudeM }, 1)).sub(centreM);
  const halfHeightM = halfAxesM.reduce((sumM, axisM) => sumM + Math.abs(axisM.dot(up)), 0);
  const radiusM = Math.hypot(...halfAxesM.map((axisM) => axisM.length()));
  return { latitude, longitude, radiusM, groundM: altitudeM - halfHeightM, topM: altitudeM + halfHeightM };
}

function placeOfSphere(sphere: number[], ecefFromRoot: Matrix4): TilesetPlace {
  const { latitude, longitude, altitudeM } = geoFromEcef(new Vector3().fromArray(sphere).applyMatrix4(ecefFromRoot), 0);
  const radiusM = sphere[3] * ecefFromRoot.getMaxScaleOnAxis();
  return { latitude, longitude, radiusM, groundM: altitudeM, topM: altitudeM + radiusM };
}
