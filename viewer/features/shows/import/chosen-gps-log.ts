import { signal } from "@preact/signals";
import { perSession, type Session } from "#session/session.ts";

/** The file that the dialog is open for. */
export const chosenGpsLogOf = perSession(() => signal<{ file: File; key: number } | undefined>());

export function openGpsLog(session: Session, file: File): void {
  const chosen = chosenGpsLogOf(session);
  chosen.value = { file, key: (chosen.peek()?.key ?? 0) + 1 };
}

export async function isGpsLog(file: File): Promise<boolean> {
  // A KMZ may begin with its pictures.
  if (/\.kmz$/i.test(file.name)) return true;
  // Loaded lazily, since it includes large tables for detecting encodings.
  const { looksLikeGpsLog, GPS_LOG_HEAD_BYTES } = await import("#formats/gps-logs/looks-like-gps-log.ts");
  return looksLikeGpsLog(new Uint8Array(await file.slice(0, GPS_LOG_HEAD_BYTES).arrayBuffer()));
}
