import { effect } from "@preact/signals";
import type { Corner, Polygon } from "#model/fences/polygons.ts";
import { DynamicGeometry } from "#scene/marks/dynamic-geometry.ts";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import type { AreaList } from "../fences/areas.ts";
import { shownDraftOf } from "../fences/fence-draft.ts";

const LOOKS = {
  audienceAreas: { color: 0x7ee8a8, railsM: [0.1, 1.2] },
  waterAreas: { color: 0x3a64b0, railsM: [0.1] },
};
/** A large area has its posts further apart. */
const POSTS = { apartCm: 250, most: 400 };

/** Outlines that follow the ground: a crowd barrier for an audience area, and a line for water. */
export function areaLayer({ session, scenery, viewport }: Scene, list: AreaList): SceneLayer {
  const { color, railsM } = LOOKS[list];
  const lines = DynamicGeometry.ofLines(color, 0.7);
  const add = (cornerCm: Corner, heightM: number): void => {
    const pointM = inScene({ ...cornerCm, z: 0 });
    lines.add(pointM.setY(scenery.obstacles.groundAtM(pointM.x, pointM.z) + heightM));
  };
  effect(() => {
    void scenery.groundChanges.value;
    const draft = shownDraftOf(session).value;
    const areas = session.link.venue.value?.[list] ?? [];
    for (const { pointsCm } of [...areas, ...(draft?.owner === list ? [draft.fence.value] : [])]) {
      const posts = postsAround(pointsCm);
      for (const [index, post] of posts.entries()) {
        if (railsM.length > 1) for (const heightM of railsM) add(post, heightM);
        for (const heightM of railsM) for (const end of [post, posts[(index + 1) % posts.length]]) add(end, heightM);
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
