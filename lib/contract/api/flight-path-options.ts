// What the gateway and the console both know of a flight path's options. It imports no schema, which keeps zod out of the page.

import { GEO_RANGES } from "#core/geo/ranges.ts";
import type { GeoLocation } from "./geo-schemas.ts";

export const DENOISERS = ["none", "average", "kalman"] as const;
export const FLIGHT_PATH_DEFAULTS = { denoise: "none", toleranceM: 0.5, spline: true, attitude: true } as const;

/** The steps that have a value, with the least and the most of each. */
export const STEP_RANGES = {
  toleranceM: [0, 1000],
  speedMps: [0.01, 1000],
  maxClimbMps: [0.01, 1000],
  maxTurnDegPerS: [0.1, 3600],
  aboveTerrainM: [0, 10_000],
} as const;

/** Reads `lat,lon[,m]`. Unset if the text is no place. */
export function anchorIn(text: string): GeoLocation | undefined {
  const figures = text.split(",").map((part) => (part.trim() ? Number(part) : NaN));
  if (figures.length < 2 || figures.length > 3) return undefined;
  const ranges = [GEO_RANGES.latitude, GEO_RANGES.longitude, GEO_RANGES.altitudeM];
  const [latitude, longitude] = figures;
  const isPlace = figures.every((figure, at) => figure >= ranges[at][0] && figure <= ranges[at][1]);
  return isPlace ? { latitude, longitude, altitudeM: figures.at(2) } : undefined;
}
