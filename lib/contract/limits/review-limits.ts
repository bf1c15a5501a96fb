/** The series of a drone's page that also have the fleet's median and spread. */
// biome-ignore format: a list of words
export const FLEET_SERIES = [
  "upM", "speedMps", "deviationM", "nearestM", "batteryV", "batteryPercent", "gpsFix", "satellites", "signalPercent",
] as const;

// biome-ignore format: a list of words
export const SERIES = [
  ...FLEET_SERIES, "northM", "eastM", "planNorthM", "planEastM", "planUpM", "nearestId", "lowestCellV", "hdop",
  "horizontalAccuracyM", "estimatorRatio", "vibrationMps2",
] as const;
export type SeriesName = (typeof SERIES)[number];

export const TROUBLE_KINDS = ["strayed", "droppedOut", "sagged", "warned", "cameDownEarly", "cameClose"] as const;

/** A drone's series are thinned to about `points`. */
export const REVIEW_LIMITS = { points: 3000, unusualDrones: 200 };

/** Of one incident report: its drones, the characters of its notes, and the events of each drone. */
export const INCIDENT_LIMITS = { drones: 25, notes: 20_000, events: 300 };
