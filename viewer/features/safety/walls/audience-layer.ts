import { effect } from "@preact/signals";
import type { Corner, Polygon } from "#model/fences/polygons.ts";
import { DynamicGeometry } from "#scene/marks/dynamic-geometry.ts";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { AUDIENCE } from "../fences/audience-areas.ts";
import { shownDraftOf } from "../fences/fence-draft.ts";

const COLOR = 0x7ee8a8;
const RAILS_M = [0.1, 1.2];
/** A large area has its posts further apart. */
const POSTS = { apartCm: 250, most: 400 };

/** The audience areas, each as a crowd barrier that follows the ground. */
export function audienceLayer({ session, scenery, viewport }: Scene): SceneLayer {
  const lines = DynamicGeometry.ofLines(COLOR, 0.7);
  const add = (cornerCm: Corner, heightM: number): void => {
    const pointM = inScene({ ...cornerCm, z: 0 });
    lines.add(pointM.setY(scenery.obstacles.groundAtM(pointM.x, pointM.z) + heightM));
  };
  effect(() => {
    void scenery.groundChanges.value;
    const draft = shownDraftOf(session).value;
    const areas = session.link.venue.value?.audienceAreas ?? [];
    for (const { pointsCm } of [...areas, ...(draft?.owner === AUDIENCE ? [draft.fence.value] : [])]) {
      const posts = postsAround(pointsCm);
      for (const [index, post] of posts.entries()) {
        for (const heightM of RAILS_M) add(post, heightM);
        for (const heightM of RAILS_M) for (const end of [post, posts[(index + 1) % posts.length]]) add(end, heightM);
      }
    }
    if (lines.finish()) viewport.invalidate();
  });
  return { object: lines.object, update: () => false };
}

function postsAround(cornersCm: Polygon): Corner[] {
  const sides = cornersCm.map((from, index) => {
    const to = cornersCm[(index + 1) % cornersCm.length];
    return { from, to, lengthCm: Math.hypot(to.x - from.x, to.y - from.y) };
  });
  const apartCm = Math.max(POSTS.apartCm, sides.reduce((sum, { lengthCm }) => sum + lengthCm, 0) / POSTS.most);
  return sides.flatMap(({ from, to, lengthCm }) => {
    const length = Math.ceil(lengthCm / apartCm);
    return Array.from({ length }, (_, at) => ({
      x: from.x + ((to.x - from.x) * at) / length,
      y: from.y + ((to.y - from.y) * at) / length,
    }));
  });
}
