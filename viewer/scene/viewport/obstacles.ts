import type { Vector3 } from "three";

/** What a camera must stay out of. All is in the scene's frame and metres. */
export interface Obstacles {
  groundAtM(xM: number, zM: number): number;
  /** The share of the way at which a straight line first meets the venue; unset if it is clear. */
  firstHit(fromM: Vector3, toM: Vector3): number | undefined;
}

export const FLAT_GROUND: Obstacles = { groundAtM: () => 0, firstHit: () => undefined };
