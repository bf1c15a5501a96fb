import { computed } from "@preact/signals";
import type { Fence } from "#client/index.ts";
import { perScene } from "#scene/scene.ts";
import { LIVE, limitsStoreOf, ownerOf } from "../limits/limits-store.ts";
import { zoneFinderOf } from "../rehearsal/zone-finder.ts";

/**
 * The saved fences on the stage: the site's and the loaded show's, and those that a panel or a drop zone is about.
 * A review has those that were in force.
 */
export const shownFencesOf = perScene((scene) =>
  computed((): readonly Fence[] => {
    const { session } = scene;
    if (!session.settings.current.value.showFences) return [];
    if (session.picture.fences.value) return session.picture.fences.value;
    const listed = session.layout.shows("fences") ? ownerOf(session, "fences") : undefined;
    const owners = new Set([LIVE, session.link.loadedShow.value?.id, zoneFinderOf(scene).drawn.value?.showId, listed]);
    const fences = [...owners].flatMap((owner) =>
      owner === undefined ? [] : (limitsStoreOf(session).of(owner)?.fences ?? []),
    );
    // A recording has a copy of the site's fences, and walls that coincide would be twice as bright.
    const shapeOf = ({ kind, pointsCm, floorM, ceilingM }: Fence): string =>
      JSON.stringify([kind, pointsCm, floorM, ceilingM]);
    return [...new Map(fences.map((fence) => [shapeOf(fence), fence])).values()];
  }),
);
