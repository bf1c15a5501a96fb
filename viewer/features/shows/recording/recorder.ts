import { signal } from "@preact/signals";
import type { ShowSummary } from "#client/index.ts";
import { perSession, type Session } from "#session/session.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { strings } from "./strings.ts";

export const SOURCES = ["live", "shown"] as const;

/** What this station's next recording takes. */
export const sourceOf = perSession(() => signal<(typeof SOURCES)[number]>("live"));

/** The one that a person has started. */
export function runningRecording({ link }: Session): ShowSummary | undefined {
  return link.shows.value?.shows.find(({ isRecording, isAutomatic }) => isRecording && !isAutomatic);
}

export function automaticRecording({ link }: Session): ShowSummary | undefined {
  return link.shows.value?.shows.find(({ isRecording, isAutomatic }) => isRecording && isAutomatic);
}

export function startRecording(session: Session): Promise<unknown> {
  const name = strings().newName(formatDateTime(new Date(), "second"));
  return session.link.stage.startRecording({ name, source: sourceOf(session).peek() });
}
