import type { Vector3 } from "three";

/** What a camera must stay out of. All is in the scene's frame and metres. */
export interface Obstacles {
  groundAtM(xM: number, zM: number): number;
  /** The fraction of a segment at which it first hits the scenery; unset if it is clear. */
  firstHit(fromM: Vector3, toM: Vector3): number | undefined;
}

export const FLAT_GROUND: Obstacles = { groundAtM: () => 0, firstHit: () => undefined };

/** One part of the scenery. Its height is undefined where it is not the ground. */
export interface Obstacle extends Pick<Obstacles, "firstHit"> {
  groundAtM?(xM: number, zM: number): number | undefined;
}

/** All parts of the scenery together. Where none gives a height, the ground is at 0. */
export class SceneryObstacles implements Obstacles {
  readonly #parts: Obstacle[] = [];

  add(...parts: Obstacle[]): void {
    this.#parts.push(...parts);
  }

  groundAtM(xM: number, zM: number): number {
    let highestM = -Infinity;
    for (const part of this.#parts) highestM = Math.max(highestM, part.groundAtM?.(xM, zM) ?? -Infinity);
    return highestM === -Infinity ? 0 : highestM;
  }

  firstHit(fromM: Vector3, toM: Vector3): number | undefined {
    let first = Infinity;
    for (const part of this.#parts) first = Math.min(first, part.firstHit(fromM, toM) ?? Infinity);
    return first === Infinity ? undefined : first;
  }
}
