import { z } from "zod";
import { GEO_RANGES } from "#core/geo/ranges.ts";
import { numberFrom, numberText } from "./field-schemas.ts";

export const geoPoint = z.object(
  {
    latitude: numberFrom(...GEO_RANGES.latitude),
    longitude: numberFrom(...GEO_RANGES.longitude),
    altitudeM: numberFrom(...GEO_RANGES.altitudeM).describe("Above mean sea level"),
  },
  { error: 'Give JSON like {"latitude":39.9042,"longitude":116.4074,"altitudeM":50}' },
);

/** A place whose altitude may be unknown. */
export const geoLocation = geoPoint.partial({ altitudeM: true });
export type GeoLocation = z.infer<typeof geoLocation>;

export const geoPointQuery = z.object({
  latitude: numberText(...GEO_RANGES.latitude),
  longitude: numberText(...GEO_RANGES.longitude),
  altitudeM: numberText(...GEO_RANGES.altitudeM),
});
