import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";

/** In the sequencer's own time zone, which is the venue's. */
export function nameAfter(date: Date): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace("T", " ");
}

/** After the show that is flown, if there is one. It adds no word, since stations differ in language. */
export function flightName(date: Date, showName = ""): string {
  const time = nameAfter(date);
  const fitted = showName.slice(0, SHOW_LIMITS.nameLength - time.length - 1).replace(/[\ud800-\udbff]$/, "");
  return `${fitted} ${time}`.trimStart();
}
