import { MathUtils } from "three";

const NEAR_M = { least: 0.2, most: 25 };
const SHARE_OF_ROOM = 1 / 40;

/**
 * The near plane for a camera with this much room around it. Depth resolves in proportion to it: 0.2 m suits a cockpit,
 * but makes the roofs of a city flicker from 2 km. It goes in doublings, so that the projection seldom changes.
 */
export function nearPlaneFor(roomM: number): number {
  const wantedM = MathUtils.clamp(roomM * SHARE_OF_ROOM, NEAR_M.least, NEAR_M.most);
  return NEAR_M.least * 2 ** Math.floor(Math.log2(wantedM / NEAR_M.least));
}
