import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { useFreshLimits } from "./limits-store.ts";

/** Draws nothing. The stream does not bring a show's limits, so the loaded show's are polled, for its fences. */
export function LoadedLimits(): JSX.Element | null {
  const { link, playback } = useSession();
  const show = link.loadedShow.value;
  return show && !playback.outage.value ? <FreshLimits showId={show.id} /> : null;
}

function FreshLimits({ showId }: { showId: string }): null {
  useFreshLimits(showId);
  return null;
}
