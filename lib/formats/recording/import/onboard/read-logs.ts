import { located } from "#contract/messages/define-messages.ts";
import { fleetLogMessages } from "#contract/messages/fleet-logs.ts";
import { onboardLogMessages } from "#contract/messages/onboard-logs.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { isCompanion } from "#formats/files/entry-names.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { isNamedLikeOnboardLog, isOnboardLog } from "#formats/onboard-logs/find-onboard-logs.ts";
import { readOnboardLog } from "#formats/onboard-logs/read-onboard-log.ts";
import { areCopies, type LoggedBoot, loggedBootOf } from "./logged-boot.ts";

const ARCHIVE_NAME = /\.(zip|rar|7z|gz|tgz|tar|xz|zst|ulge)$/i;

export interface ReadLogs {
  /** Without copies. */
  boots: LoggedBoot[];
  /** By file: what its reader had to say. */
  notes: Map<string, CodedMessage[]>;
  /** Files that are logs or may hold some, and gave nothing. Each reason names its file. */
  unread: Array<{ file: string; reason: CodedMessage }>;
  copies: string[];
  strays: string[];
}

/** Reads one file at a time, and keeps only what a recording needs. No file's fault stops it. */
export async function readLogs(entries: Entry[], progress: (share: number) => void): Promise<ReadLogs> {
  const logs: ReadLogs = { boots: [], notes: new Map(), unread: [], copies: [], strays: [] };
  const byStart = new Map<string, LoggedBoot[]>();
  for (const [done, entry] of entries.entries()) {
    for (const boot of await readEntry(entry, logs)) {
      const key = `${boot.systemId} ${Math.round(boot.fromMs / 1000)}`;
      const alike = byStart.get(key) ?? [];
      byStart.set(key, alike);
      const at = alike.findIndex(
        (other) => boot.tracks.length > 0 && other.tracks.length > 0 && areCopies(boot, other),
      );
      if (at < 0) alike.push(boot);
      else logs.copies.push(boot.toMs > alike[at].toMs + 1 ? alike.splice(at, 1, boot)[0].file : boot.file);
    }
    progress((done + 1) / entries.length);
  }
  return { ...logs, boots: [...byStart.values()].flat() };
}

async function readEntry(entry: Entry, { notes, unread, strays }: ReadLogs): Promise<LoggedBoot[]> {
  const file = entry.name;
  try {
    if (isNamedLikeOnboardLog(file) || (await isOnboardLog(entry))) {
      const log = readOnboardLog(await entry.read());
      notes.set(file, log.notes);
      if (log.boots.length > 0) return log.boots.map((boot) => loggedBootOf(file, boot));
      unread.push({ file, reason: located(file, log.notes.at(-1) ?? onboardLogMessages.onboardEmpty()) });
    } else if (ARCHIVE_NAME.test(file)) unread.push({ file, reason: located(file, fleetLogMessages.logInArchive()) });
    else if (!isCompanion(file)) strays.push(file);
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    unread.push({ file, reason: error.reason });
  }
  return [];
}
