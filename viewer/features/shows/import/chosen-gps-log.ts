import { signal } from "@preact/signals";
import { GPS_LOG_HEAD_BYTES, looksLikeGpsLog } from "#formats/gps-logs/looks-like-gps-log.ts";
import { perSession, type Session } from "#session/session.ts";

/** The file that the dialog is open for. */
export const chosenGpsLogOf = perSession(() => signal<{ file: File; key: number } | undefined>());

export function openGpsLog(session: Session, file: File): void {
  const chosen = chosenGpsLogOf(session);
  chosen.value = { file, key: (chosen.peek()?.key ?? 0) + 1 };
}

/** Spares most GPS tracks an upload as a show. It reads only UTF-8: the gateway recognises the rest. */
export async function isGpsLog(file: File): Promise<boolean> {
  // A KMZ may begin with its pictures.
  if (/\.kmz$/i.test(file.name)) return true;
  const head = new Uint8Array(await file.slice(0, GPS_LOG_HEAD_BYTES).arrayBuffer());
  return looksLikeGpsLog(head, new TextDecoder().decode(head));
}
