// GPS time and UTC.

const GPS_EPOCH_MS = Date.UTC(1980, 0, 6);
const WEEK_MS = 604_800_000;
/** By how much GPS time is ahead of UTC, and since when. The newest comes first. */
const LEAP_SECONDS = [
  { aheadMs: 18_000, sinceMs: Date.UTC(2017, 0) },
  { aheadMs: 17_000, sinceMs: Date.UTC(2015, 6) },
  { aheadMs: 16_000, sinceMs: Date.UTC(2012, 6) },
  { aheadMs: 15_000, sinceMs: Date.UTC(2009, 0) },
];
/** A receiver that does not know the date yet gives one before either autopilot existed. */
const EARLIEST_MS = Date.UTC(2009, 0);
const LATEST_MS = Date.UTC(2100, 0);

/** NaN for a time that cannot be right. */
export function unixMsOfGps(week: number, ofWeekMs: number): number {
  if (!(ofWeekMs >= 0 && ofWeekMs <= WEEK_MS)) return Number.NaN;
  const gpsMs = GPS_EPOCH_MS + week * WEEK_MS + ofWeekMs;
  for (const { aheadMs, sinceMs } of LEAP_SECONDS) if (gpsMs - aheadMs >= sinceMs) return gpsMs - aheadMs;
  return Number.NaN;
}

export function isPlausibleDate(unixMs: number): boolean {
  return unixMs >= EARLIEST_MS && unixMs < LATEST_MS;
}
