import type { Fence } from "#contract/limits/safety-limits.ts";

type Ring = Fence["pointsCm"];

/** Sutherland-Hodgman clipping. The corners of `convex` must run clockwise, as those of `circleCornersM` do. */
export function clippedToConvex(outline: Ring, convex: Ring): Ring {
  return convex.reduce((ring, from, corner) => {
    const to = convex[(corner + 1) % convex.length];
    const inwards = ({ x, y }: Ring[number]): number => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
    return ring.flatMap((point, index) => {
      const next = ring[(index + 1) % ring.length];
      const [here, there] = [inwards(point), inwards(next)];
      const kept = here >= 0 ? [point] : [];
      if (here * there >= 0) return kept;
      const share = here / (here - there);
      return [...kept, { x: point.x + share * (next.x - point.x), y: point.y + share * (next.y - point.y) }];
    });
  }, outline);
}
