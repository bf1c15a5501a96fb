// What a drag on the plan does to a placement. All is in the stage's frame, unless a name says otherwise.
import type { Placement } from "#contract/api/show-schemas.ts";
import { DEGREES_PER_RADIAN } from "#core/geo/units.ts";
import type { Corner } from "#model/fences/polygons.ts";
import { movePolygon } from "#model/shows/placement.ts";

/** Clockwise from north, from 0 up to 360. */
export function bearingBetweenDeg(from: Corner, to: Corner): number {
  return (Math.atan2(to.y - from.y, to.x - from.x) * DEGREES_PER_RADIAN + 360) % 360;
}

/** To a tenth of a degree, from 0 up to 360. */
export function roundBearing(bearingDeg: number): number {
  return (((Math.round(bearingDeg * 10) % 3600) + 3600) % 3600) / 10;
}

export function shifted(placement: Placement, byCm: Corner): Placement {
  const { x, y, z } = placement.offsetCm;
  return { ...placement, offsetCm: { x: Math.round(x + byCm.x), y: Math.round(y + byCm.y), z } };
}

/** Turned about a point of the show, given in its own frame, since its origin may lie far from the drones. */
export function turned(placement: Placement, ownPivotCm: Corner, byDeg: number): Placement {
  const bearingDeg = roundBearing(placement.bearingDeg + byDeg);
  const [before, after] = [placement.bearingDeg, bearingDeg].map(
    (turnDeg) => movePolygon([ownPivotCm], { turnDeg, shiftCm: [0, 0, 0] })[0],
  );
  return shifted({ ...placement, bearingDeg }, { x: before.x - after.x, y: before.y - after.y });
}
