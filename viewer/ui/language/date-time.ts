/** The Swedish locale formats dates as ISO 8601, which reads alike in every language, and sorts by time. */
const FORMATS = {
  minute: new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "short" }),
  second: new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "medium" }),
};

/** In the station's time zone: `2026-03-14 21:05`. */
export function formatDateTime(date: Date | string, precision: keyof typeof FORMATS = "minute"): string {
  return FORMATS[precision].format(new Date(date));
}
