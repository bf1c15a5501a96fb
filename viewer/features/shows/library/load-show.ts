import type { ShowSummary } from "#client/index.ts";
import type { Session } from "#session/session.ts";

/** A show of curves waits for its cue. A recording is loaded to be watched, so it plays at once. */
export async function loadShow({ link, playback, review }: Session, { id, kind }: ShowSummary): Promise<void> {
  await link.stage.loadShow(id);
  review.close();
  // Not awaited: it may ask about real aircraft, and the timeline shows its refusal.
  if (kind === "recording") void playback.run((override) => link.stage.play(override));
}
