import { computed, effect, signal } from "@preact/signals";
import type { Fence } from "../../../client/index.ts";
import { perStation } from "../../shell/per-station.ts";
import type { Station } from "../../station.ts";
import { isSame } from "../is-same.ts";
import { LIVE, limitBookOf } from "../limits/limit-book.ts";
import { ownerOf } from "../limits/owner.ts";
import { showsSafety } from "../place.ts";
import { sketchOf } from "./sketch.ts";

export const areFencesShownOf = perStation(() => signal(true));

/** While limits are edited, those fences alone. Otherwise the live swarm's and the loaded show's. */
export function stagedFences(station: Station): Fence[] {
  const book = limitBookOf(station);
  const fencesOf = (owner: string): Fence[] => (areFencesShownOf(station).value && book.of(owner)?.fences) || [];
  if (showsSafety(station, "limits")) {
    const sketch = sketchOf(station).value;
    return sketch ? sketch.placeAmong(fencesOf(sketch.owner)) : fencesOf(ownerOf(station));
  }
  const live = fencesOf(LIVE);
  const ofShow = fencesOf(station.link.loadedShow.value?.id ?? LIVE);
  return [...live, ...ofShow.filter((fence) => !live.some((other) => isSame(fence, other)))];
}

/** The stream does not bring a show's limits, so the loaded show's are read whenever it changes. */
export function followLoadedLimits(station: Station): void {
  const { connected, loadedShow } = station.link;
  const version = computed(() => connected.value && `${loadedShow.value?.id} ${loadedShow.value?.revision}`);
  effect(() => {
    const show = version.value && loadedShow.peek();
    if (!show) return;
    limitBookOf(station)
      .read(show.id)
      .catch((error: unknown) => console.warn("The loaded show's fences could not be read.", error));
  });
}
