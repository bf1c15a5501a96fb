import type { Vector3 } from "three";

/** What a camera must stay out of. All is in the scene's frame and metres. */
export interface Obstacles {
  groundAtM(xM: number, zM: number): number;
  /** The fraction of a segment at which it first hits the scenery; unset if it is clear. */
  firstHit(fromM: Vector3, toM: Vector3): number | undefined;
}

export const FLAT_GROUND: Obstacles = { groundAtM: () => 0, firstHit: () => undefined };
