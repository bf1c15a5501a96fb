import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Movement } from "./movement.ts";
import type { Step } from "./step.ts";

/** A drone that flies sideways or down this soon after it is first seen was in flight already. */
const IN_FLIGHT_S = 2;

/** How far under the ground each drone took off, which lowers the floor. */
export class TakeOffs {
  /** By id, and never above 0. */
  readonly heightsCm = new Float32Array(MAX_DRONES);
  readonly #firstSeenS = new Float64Array(MAX_DRONES);
  readonly #hasLeft = new Uint8Array(MAX_DRONES);
  readonly #movement: Movement;

  constructor(movement: Movement) {
    this.#movement = movement;
  }

  /** At its first sample, once `movement` has had that. */
  begin({ id, timeS }: Step): void {
    this.heightsCm[id] = Math.min(this.#movement.heightsCm[id], 0);
    this.#firstSeenS[id] = timeS;
    this.#hasLeft[id] = 0;
  }

  follow({ id, timeS }: Step): void {
    const movement = this.#movement;
    const heightCm = movement.heightsCm[id];
    if (movement.isGrounded(id)) this.#hasLeft[id] = 0;
    else if (this.#hasLeft[id] === 1) return;
    else if (heightCm > movement.aloftCm) this.#hasLeft[id] = 1;
    else if (movement.sideways.isMoving(id, timeS, timeS) || movement.vertical.isMoving(id, timeS, timeS)) {
      this.#hasLeft[id] = 1;
      const isClimbing = heightCm > this.heightsCm[id] && !movement.sideways.isMoving(id, timeS, timeS);
      if (!isClimbing && timeS - this.#firstSeenS[id] < IN_FLIGHT_S) this.heightsCm[id] = 0;
      return;
    }
    // A parked aircraft's height changes with the anchor, and where the crew puts it down.
    if (movement.aircraft.isAircraft[id] === 1) this.heightsCm[id] = Math.min(heightCm, 0);
  }
}
