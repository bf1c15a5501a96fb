import { MathUtils } from "three";

const NEAR_M = { least: 0.2, most: 25 };
const SHARE_OF_ROOM = 1 / 40;

/**
 * The near plane for a camera with this much free space around it. Depth precision grows with it: 0.2 m suits a
 * cockpit, but causes z-fighting on roofs 2 km away. It changes in powers of two, so that the projection seldom
 * changes.
 */
export function nearPlaneFor(roomM: number): number {
  const wantedM = MathUtils.clamp(roomM * SHARE_OF_ROOM, NEAR_M.least, NEAR_M.most);
  return NEAR_M.least * 2 ** Math.floor(Math.log2(wantedM / NEAR_M.least));
}
