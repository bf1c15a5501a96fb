/** A recording keeps the telemetry of up to this many aircraft exactly. Of more, it leaves out each row's `noise`. */
export const EXACTLY_RECORDED_AIRCRAFT = 250;

/** How often a recording samples the telemetry of this many aircraft. */
export function snapshotsPerSecond(aircraft: number): number {
  return aircraft <= EXACTLY_RECORDED_AIRCRAFT ? 10 : 1;
}

/** Of one answer that lists a recording's events. */
export const EVENT_LIMITS = { usual: 2000, most: 10_000, droneIds: 1000 };

/** A recording's exports for other software. `droneSeconds` is the most that one holds: drones times its span. */
export const FLIGHT_EXPORTS = {
  csv: { droneSeconds: 2_400_000, extension: "csv", contentType: "text/csv; charset=utf-8" },
  kml: { droneSeconds: 600_000, extension: "kml", contentType: "application/vnd.google-earth.kml+xml" },
  foxglove: { droneSeconds: 15_000_000, extension: "foxglove.mcap", contentType: "application/octet-stream" },
};
/** At once. Each has a thread and its memory. */
export const MOST_FLIGHT_EXPORTS = 6;
export type FlightFormat = keyof typeof FLIGHT_EXPORTS;

export function isFlightFormat(format: string): format is FlightFormat {
  return Object.hasOwn(FLIGHT_EXPORTS, format);
}

/** Of one request for parts of a recording's file. */
export const RANGE_LIMITS = { ranges: 128, bytes: 64 * 2 ** 20 };
