import type { Vector3 } from "three";
import type { Obstacles } from "../viewport/obstacles.ts";

/** One part of the venue. Where it is no ground, it gives no height. */
export interface Obstacle extends Pick<Obstacles, "firstHit"> {
  groundAtM?(xM: number, zM: number): number | undefined;
}

/** Every part of the venue together. Where none of them is the ground, that is level with the stage's origin. */
export class VenueObstacles implements Obstacles {
  readonly #parts = new Set<Obstacle>();

  /** Returns what takes it away again. */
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
