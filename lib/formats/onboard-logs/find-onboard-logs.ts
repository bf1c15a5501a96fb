import { withoutCompanions } from "../files/entry-names.ts";
import type { Entry } from "../files/file-set.ts";
import { detectOnboardLog, ONBOARD_HEAD_BYTES } from "./read-onboard-log.ts";

/** Other programs write `.log` files too, but an autopilot's is named by a number or a date. */
const LOG_NAME = /\.(bin|ulg)$|\d[^/]*\.log$/i;
const SHOW_NAME = /\.(csv|tsv|skyc|vviz|path3?)$|(^|\/)show\.json$|\d[^/]*\.txt$/i;
const MOST_EXAMINED = 200;

export function isNamedLikeOnboardLog(name: string): boolean {
  return LOG_NAME.test(name);
}

export async function isOnboardLog(entry: Entry): Promise<boolean> {
  return detectOnboardLog(await entry.head(ONBOARD_HEAD_BYTES)) !== null;
}

/** Whether the files are aircraft's logs with whatever lay beside them, rather than a show with a log beside it. */
export async function areOnboardLogs(entries: Entry[]): Promise<boolean> {
  const named = entries.filter(({ name }) => /\.(bin|log|ulg)$/i.test(name));
  const shows = entries.filter(({ name }) => SHOW_NAME.test(name));
  if (entries.length > 1 && shows.length > named.length) return false;
  for (const entry of (named.length > 0 ? named : withoutCompanions(entries)).slice(0, MOST_EXAMINED)) {
    // The import names an entry that cannot be read.
    if (await isOnboardLog(entry).catch(() => false)) return true;
  }
  return false;
}
