/** The least and the most of each part of a place on Earth. */
export const GEO_RANGES = { latitude: [-90, 90], longitude: [-180, 180], altitudeM: [-12_000, 100_000] } as const;
