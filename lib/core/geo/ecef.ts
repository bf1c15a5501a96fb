// Earth-centred, Earth-fixed coordinates on WGS84, in metres. They need all 64 bits: 32 would round to half a metre.
import { ECCENTRICITY_SQUARED, EQUATOR_RADIUS_M, type GeoPoint } from "./stage-projection.ts";
import { RADIANS_PER_DEGREE } from "./units.ts";

export interface Ecef {
  x: number;
  y: number;
  z: number;
}

const POLE_RADIUS_M = EQUATOR_RADIUS_M * Math.sqrt(1 - ECCENTRICITY_SQUARED);

/** `geoidOffsetM` is how far sea level lies above the ellipsoid there. */
export function ecefFromGeo({ latitude, longitude, altitudeM }: GeoPoint, geoidOffsetM: number): Ecef {
  const [latitudeRad, longitudeRad] = [latitude * RADIANS_PER_DEGREE, longitude * RADIANS_PER_DEGREE];
  const heightM = altitudeM + geoidOffsetM;
  const normalM = EQUATOR_RADIUS_M / Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(latitudeRad) ** 2);
  const fromAxisM = (normalM + heightM) * Math.cos(latitudeRad);
  return {
    x: fromAxisM * Math.cos(longitudeRad),
    y: fromAxisM * Math.sin(longitudeRad),
    z: (normalM * (1 - ECCENTRICITY_SQUARED) + heightM) * Math.sin(latitudeRad),
  };
}

/** By one step of Bowring's method, which is good to a fraction of a millimetre near the surface. */
export function geoFromEcef({ x, y, z }: Ecef, geoidOffsetM: number): GeoPoint {
  const fromAxisM = Math.hypot(x, y);
  const reducedRad = Math.atan2(z * EQUATOR_RADIUS_M, fromAxisM * POLE_RADIUS_M);
  const latitudeRad = Math.atan2(
    z + (ECCENTRICITY_SQUARED / (1 - ECCENTRICITY_SQUARED)) * POLE_RADIUS_M * Math.sin(reducedRad) ** 3,
    fromAxisM - ECCENTRICITY_SQUARED * EQUATOR_RADIUS_M * Math.cos(reducedRad) ** 3,
  );
  const sin = Math.sin(latitudeRad);
  const surfaceM = EQUATOR_RADIUS_M * Math.sqrt(1 - ECCENTRICITY_SQUARED * sin ** 2);
  return {
    latitude: latitudeRad / RADIANS_PER_DEGREE,
    longitude: Math.atan2(y, x) / RADIANS_PER_DEGREE,
    altitudeM: fromAxisM * Math.cos(latitudeRad) + z * sin - surfaceM - geoidOffsetM,
  };
}
