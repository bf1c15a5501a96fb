import { MathUtils, Quaternion, Vector3 } from "three";
import type { Obstacles } from "#scene/viewport/obstacles.ts";
import type { Pose } from "./motion/framing.ts";
import type { ShotContext } from "./shots/shot.ts";

const CLEARANCE_M = 0.4;
/** The camera avoids an obstacle at once, and returns with this time constant. */
const RETURN_S = 0.7;
const ABOVE_ALL_M = 2000;
const NO_TILT = new Quaternion();

/** The line of sight from the subject to where the shot wants the camera. */
export interface SightLine {
  fromM: Vector3;
  toM: Vector3;
  /** The fraction of its length at which it hits the scenery. */
  hit: number | undefined;
}

/**
 * Camera collision: keeps it out of the ground and the scenery by moving it in along the line of sight, like a spring
 * arm. For a swarm outdoors it rises over the roofs instead, since moving in would crop the formation.
 */
export class Clearance {
  readonly sight: SightLine = { fromM: new Vector3(), toM: new Vector3(), hit: undefined };
  readonly #skyM = new Vector3();
  readonly #wasM = new Vector3();
  readonly #isM = new Vector3();
  readonly #tilt = new Quaternion();
  #reach = 1;
  #liftM = 0;

  reset(): void {
    this.#reach = 1;
    this.#liftM = 0;
  }

  apply({ flight, situation: { obstacles }, elapsedS }: ShotContext, { positionM, quaternion }: Pose): void {
    const { sight } = this;
    const kept = Math.exp(-elapsedS / RETURN_S);
    this.#wasM.subVectors(flight.positionM, positionM);
    raiseAboveGround(sight.fromM.copy(flight.positionM), obstacles);
    raiseAboveGround(positionM, obstacles);
    this.#reach = 1 - (1 - this.#reach) * kept;
    this.#liftM *= kept;
    const unliftedM = positionM.y;
    positionM.y += this.#liftM;
    sight.toM.copy(positionM);

    const freeM = this.#freeLengthM(obstacles);
    if (flight.isGroup && !this.#isIndoors(freeM, flight.radiusM, obstacles)) {
      this.#reach = 1;
      if (sight.hit !== undefined) positionM.y = this.#roofAboveM(positionM, obstacles) ?? positionM.y;
      this.#liftM = positionM.y - unliftedM;
    } else {
      const lengthM = sight.fromM.distanceTo(sight.toM);
      if (freeM < lengthM) this.#reach = Math.min(this.#reach, freeM / lengthM);
      this.#moveIn(positionM, obstacles);
    }

    // Keep the subject's position in the frame, unless the camera is almost inside it.
    this.#isM.subVectors(flight.positionM, positionM);
    const nearness = 1 - MathUtils.smoothstep(Math.min(this.#wasM.length(), this.#isM.length()), CLEARANCE_M, 2);
    if (nearness === 1) return;
    this.#tilt.setFromUnitVectors(this.#wasM.normalize(), this.#isM.normalize());
    quaternion.premultiply(this.#tilt.slerp(NO_TILT, nearness));
  }

  /** The ray extends a little past the camera, so that it slows before a wall behind it. */
  #freeLengthM(obstacles: Obstacles): number {
    const { sight } = this;
    const lengthM = sight.fromM.distanceTo(sight.toM);
    const rayM = lengthM + CLEARANCE_M;
    const hit =
      lengthM > 1e-6
        ? obstacles.firstHit(sight.fromM, this.#isM.lerpVectors(sight.fromM, sight.toM, rayM / lengthM))
        : undefined;
    sight.hit = hit === undefined ? undefined : Math.min(1, (hit * rayM) / lengthM);
    return hit === undefined ? Infinity : Math.max(0, hit * rayM - CLEARANCE_M);
  }

  /** A swarm around a tower also has a roof over its centre, but then the wall is inside the formation. */
  #isIndoors(freeM: number, radiusM: number, obstacles: Obstacles): boolean {
    if (this.sight.hit === undefined) return this.#reach < 0.999;
    return freeM > radiusM && this.#roofAboveM(this.sight.fromM, obstacles) !== undefined;
  }

  #roofAboveM(pointM: Vector3, obstacles: Obstacles): number | undefined {
    const hit = obstacles.firstHit(this.#skyM.copy(pointM).setY(pointM.y + ABOVE_ALL_M), pointM);
    return hit === undefined ? undefined : pointM.y + ABOVE_ALL_M * (1 - hit) + CLEARANCE_M;
  }

  /** Both ends of the line are above the ground, but a hill may lie between them. */
  #moveIn(positionM: Vector3, obstacles: Obstacles): void {
    const { fromM, toM } = this.sight;
    for (;;) {
      const { x, y, z } = positionM.lerpVectors(fromM, toM, this.#reach);
      if (this.#reach === 0 || y >= obstacles.groundAtM(x, z) + CLEARANCE_M / 2) return;
      this.#reach = this.#reach > 0.01 ? this.#reach * 0.9 : 0;
    }
  }
}

function raiseAboveGround(pointM: Vector3, obstacles: Obstacles): void {
  pointM.y = Math.max(pointM.y, obstacles.groundAtM(pointM.x, pointM.z) + CLEARANCE_M);
}
