import type { Vector3 } from "three";
import type { Obstacles } from "../viewport/obstacles.ts";

/** One part of the scenery. Its height is undefined where it is not the ground. */
export interface Obstacle extends Pick<Obstacles, "firstHit"> {
  groundAtM?(xM: number, zM: number): number | undefined;
}

/** All parts of the scenery together. Where none gives a height, the ground is at 0. */
export class VenueObstacles implements Obstacles {
  readonly #parts = new Set<Obstacle>();

  /** Returns a function that removes it. */
  add(part: Obstacle): () => void {
    this.#parts.add(part);
    return () => this.#parts.delete(part);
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
