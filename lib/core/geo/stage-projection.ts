import { RADIANS_PER_DEGREE } from "./units.ts";

/** A place on WGS84. */
export interface GeoPoint {
  latitude: number;
  longitude: number;
  /** Above mean sea level. */
  altitudeM: number;
}

export const EQUATOR_RADIUS_M = 6_378_137;
const FLATTENING = 1 / 298.257223563;
export const ECCENTRICITY_SQUARED = FLATTENING * (2 - FLATTENING);
const MEAN_RADIUS_M = 6_371_009;

/** GPS to stage, by the ellipsoid's radii of curvature at the anchor. docs/reference/aircraft.md gives its error. */
export class StageProjection {
  readonly anchor: GeoPoint;
  readonly #northMPerDegree: number;
  readonly #eastMPerDegree: number;

  constructor(anchor: GeoPoint) {
    const latitudeRad = anchor.latitude * RADIANS_PER_DEGREE;
    const w = 1 - ECCENTRICITY_SQUARED * Math.sin(latitudeRad) ** 2;
    const meridianRadiusM = (EQUATOR_RADIUS_M * (1 - ECCENTRICITY_SQUARED)) / w ** 1.5;
    const primeVerticalRadiusM = EQUATOR_RADIUS_M / Math.sqrt(w);
    this.anchor = anchor;
    this.#northMPerDegree = meridianRadiusM * RADIANS_PER_DEGREE;
    this.#eastMPerDegree = primeVerticalRadiusM * Math.cos(latitudeRad) * RADIANS_PER_DEGREE;
  }

  northM(latitude: number): number {
    return (latitude - this.anchor.latitude) * this.#northMPerDegree;
  }

  eastM(longitude: number): number {
    const degrees = longitude - this.anchor.longitude;
    return (degrees - 360 * Math.round(degrees / 360)) * this.#eastMPerDegree;
  }

  upM(altitudeM: number): number {
    return altitudeM - this.anchor.altitudeM;
  }

  /** The inverse of `northM`. It passes ±90 for a place beyond a pole. */
  latitude(northM: number): number {
    return this.anchor.latitude + northM / this.#northMPerDegree;
  }

  /** The inverse of `eastM`, within ±180. */
  longitude(eastM: number): number {
    const degrees = this.anchor.longitude + eastM / this.#eastMPerDegree;
    return degrees - 360 * Math.round(degrees / 360);
  }

  /** Along a great circle, so it holds to 0.5% at any distance. */
  distanceM(latitude: number, longitude: number): number {
    const from = this.anchor.latitude * RADIANS_PER_DEGREE;
    const to = latitude * RADIANS_PER_DEGREE;
    const across = (longitude - this.anchor.longitude) * RADIANS_PER_DEGREE;
    const haversine = Math.sin((to - from) / 2) ** 2 + Math.cos(from) * Math.cos(to) * Math.sin(across / 2) ** 2;
    return 2 * MEAN_RADIUS_M * Math.asin(Math.min(1, Math.sqrt(haversine)));
  }
}
