import { z } from "zod";
import { numberFrom, numberText } from "./fields.ts";

const LIMITS = { latitude: [-90, 90], longitude: [-180, 180], altitudeM: [-12_000, 100_000] } as const;

export const geoPoint = z.object(
  {
    latitude: numberFrom(...LIMITS.latitude),
    longitude: numberFrom(...LIMITS.longitude),
    altitudeM: numberFrom(...LIMITS.altitudeM).describe("Above mean sea level"),
  },
  { error: 'Give JSON like {"latitude":39.9042,"longitude":116.4074,"altitudeM":50}' },
);

/** A place whose altitude may be unknown. */
export const geoLocation = geoPoint.partial({ altitudeM: true });
export type GeoLocation = z.infer<typeof geoLocation>;

export const geoPointQuery = z.object({
  latitude: numberText(...LIMITS.latitude),
  longitude: numberText(...LIMITS.longitude),
  altitudeM: numberText(...LIMITS.altitudeM),
});
