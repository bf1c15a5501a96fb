import type { JSX } from "preact";
import { useStation } from "../../station.ts";
import { useFreshLimits } from "./limit-book.ts";

/** Draws nothing. The stream does not bring a show's limits, so the loaded show's are polled, for its fences. */
export function LoadedLimits(): JSX.Element | null {
  const { link, playback } = useStation();
  const show = link.loadedShow.value;
  return show && !playback.outage.value ? <FreshLimits showId={show.id} /> : null;
}

function FreshLimits({ showId }: { showId: string }): null {
  useFreshLimits(showId);
  return null;
}
