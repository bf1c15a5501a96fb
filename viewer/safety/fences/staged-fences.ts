import type { Fence } from "#client/index.ts";
import { zoneFinderOf } from "../../rehearsal/zone-finder.ts";
import type { Station } from "../../station.ts";
import { isSame } from "../is-same.ts";
import { LIVE, limitBookOf } from "../limits/limit-book.ts";
import { ownerOf } from "../limits/owner.ts";
import { showsSafety } from "../place.ts";
import { sketchOf } from "./sketch.ts";

/** While limits are edited, those fences alone. Otherwise the live swarm's and the loaded show's, or else the drop zone's. */
export function stagedFences(station: Station): Fence[] {
  const book = limitBookOf(station);
  const fencesOf = (owner: string): Fence[] =>
    (station.settings.current.value.showFences && book.of(owner)?.fences) || [];
  if (showsSafety(station, "limits")) {
    const sketch = sketchOf(station).value;
    return sketch ? sketch.placeAmong(fencesOf(sketch.owner)) : fencesOf(ownerOf(station));
  }
  const live = fencesOf(LIVE);
  const showId = station.link.loadedShow.value?.id ?? zoneFinderOf(station).drawn.value?.showId;
  const ofShow = fencesOf(showId ?? LIVE);
  return [...live, ...ofShow.filter((fence) => !live.some((other) => isSame(fence, other)))];
}
