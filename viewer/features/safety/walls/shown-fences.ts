import type { Fence } from "#client/index.ts";
import type { Scene } from "#scene/scene.ts";
import { fenceDraftOf } from "../fences/fence-draft.ts";
import { isSame } from "../is-same.ts";
import { LIVE, limitsStoreOf } from "../limits/limits-store.ts";
import { ownerOf } from "../limits/owner.ts";
import { zoneFinderOf } from "../rehearsal/zone-finder.ts";
import { showsSafety } from "../tabs.ts";

/** While limits are edited, those fences alone. Otherwise the live swarm's and the loaded show's, or else the drop zone's. */
export function shownFences(scene: Scene): Fence[] {
  const store = limitsStoreOf(scene.session);
  const fencesOf = (owner: string): Fence[] =>
    (scene.session.settings.current.value.showFences && store.of(owner)?.fences) || [];
  if (showsSafety(scene.session, "limits")) {
    const draft = fenceDraftOf(scene.session).value;
    return draft ? draft.placeAmong(fencesOf(draft.owner)) : fencesOf(ownerOf(scene.session));
  }
  const live = fencesOf(LIVE);
  const showId = scene.session.link.loadedShow.value?.id ?? zoneFinderOf(scene).drawn.value?.showId;
  const ofShow = fencesOf(showId ?? LIVE);
  return [...live, ...ofShow.filter((fence) => !live.some((other) => isSame(fence, other)))];
}
