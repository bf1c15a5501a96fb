/** The Swedish locale formats dates as ISO 8601, which reads alike in every language, and sorts by time. */
const FORMATS = {
  minute: new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "short" }),
  second: new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "medium" }),
};

/** In the station's time zone: `2026-03-14 21:05`. */
export function formatDateTime(date: Date | string, precision: keyof typeof FORMATS = "minute"): string {
  return FORMATS[precision].format(new Date(date));
}

/** Like `21:05:07`, or with one decimal `21:05:07.3`. It is cut, not rounded, as a clock is. */
export function formatUtcTime(utcMs: number, decimals = 0): string {
  return new Date(utcMs).toISOString().slice(11, decimals > 0 ? 20 + decimals : 19);
}

/** Like `2026-03-14 21:05:07 UTC`. */
export function formatUtc(utcMs: number): string {
  return `${new Date(utcMs).toISOString().slice(0, 10)} ${formatUtcTime(utcMs)} UTC`;
}
