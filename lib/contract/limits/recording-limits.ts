/** A recording keeps the telemetry of up to this many aircraft exactly. Of more, it leaves out each row's `noise`. */
export const EXACTLY_RECORDED_AIRCRAFT = 250;

/** How often a recording samples the telemetry of this many aircraft. */
export function snapshotsPerSecond(aircraft: number): number {
  return aircraft <= EXACTLY_RECORDED_AIRCRAFT ? 10 : 1;
}

/** Of one answer that lists a recording's events. */
export const EVENT_LIMITS = { usual: 2000, most: 10_000, droneIds: 1000 };
