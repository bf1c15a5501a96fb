import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { AircraftStates } from "#model/swarm/aircraft-states.ts";
import { Ground, STANDING_CM } from "../ground.ts";
import { MotionDetector } from "./motion-detector.ts";
import type { Step } from "./step.ts";

/** How far a drone may stray and still hold its place. A real aircraft sways more. */
const HOLDING_CM = { sideways: 30, aircraftSideways: 50, vertical: 25 };
/** On the ground, its position may wander by this much besides its noise. */
const WANDER_CM = 75;
/** However slowly a drone gets this far, it has moved. One that hovers steers against the drift of its position. */
const DRIFT_CM = { standing: 300, hovering: 100 };
/** More than any height error, and time enough for one that comes down to show again how it moves. */
const ALOFT_MARGIN_CM = 1500;
/** A drone that flies sideways or down this soon after it is first seen was in flight already. */
const IN_FLIGHT_S = 2;

/** Each drone's state for the ground rule: its height above the ground, whether it moves, and where it took off. */
export class Movement {
  ground = new Ground();
  navCm = 0;
  /** Higher up, no drone is near one that the ground rule exempts, so how it moves is not followed. */
  aloftCm = Number.POSITIVE_INFINITY;
  readonly sideways = new MotionDetector("sideways");
  readonly vertical = new MotionDetector("vertical");
  /** By id, above the ground at its latest sample. */
  readonly heightsCm = new Float32Array(MAX_DRONES);
  /** By id, how far under the ground it took off, which lowers the floor. Never above 0. */
  readonly takeOffHeightsCm = new Float32Array(MAX_DRONES);
  readonly aircraft: AircraftStates;
  readonly #firstSeenS = new Float64Array(MAX_DRONES);
  readonly #hasLeft = new Uint8Array(MAX_DRONES);

  constructor(aircraft: AircraftStates) {
    this.aircraft = aircraft;
  }

  setLimits({ minNavAltitudeM, minDistanceM }: Limits): void {
    this.navCm = minNavAltitudeM * 100;
    this.aloftCm = Math.max(this.navCm, 0) + minDistanceM * 100 + ALOFT_MARGIN_CM;
  }

  restart(step: Step): void {
    this.heightsCm[step.id] = step.z - this.ground.heightCm(step.x, step.y);
    this.sideways.restart(step);
    this.vertical.restart(step);
  }

  follow(step: Step): void {
    const { id } = step;
    const { isAircraft, isArmed, heightErrorsCm } = this.aircraft;
    const wasAloft = this.heightsCm[id] > this.aloftCm;
    this.heightsCm[id] = step.z - this.ground.heightCm(step.x, step.y);
    if (wasAloft) {
      if (this.heightsCm[id] <= this.aloftCm) this.restart(step);
      return;
    }
    const offGroundCm = Math.abs(this.heightsCm[id]) - STANDING_CM;
    // Without a reported height error, estimate it from the noise.
    const noisyCm = offGroundCm >= 0 && offGroundCm < this.navCm ? this.vertical.noisyDriftCm(id) : 0;
    const wanderCm = offGroundCm < Math.max(heightErrorsCm[id], noisyCm) ? WANDER_CM : 0;
    const mayBeIdle = isAircraft[id] === 1 && isArmed[id] === 0 && wanderCm > 0;
    const usualDriftCm = offGroundCm < noisyCm ? DRIFT_CM.standing : DRIFT_CM.hovering;
    const driftCm = mayBeIdle ? Number.POSITIVE_INFINITY : usualDriftCm;
    this.sideways.follow(step, isAircraft[id] ? HOLDING_CM.aircraftSideways : HOLDING_CM.sideways, wanderCm, driftCm);
    this.vertical.follow(step, HOLDING_CM.vertical, 0, driftCm);
  }

  /** At its first sample, after `restart`. */
  beginTakeOff({ id, timeS }: Step): void {
    this.takeOffHeightsCm[id] = Math.min(this.heightsCm[id], 0);
    this.#firstSeenS[id] = timeS;
    this.#hasLeft[id] = 0;
  }

  followTakeOff({ id, timeS }: Step): void {
    const heightCm = this.heightsCm[id];
    if (this.isGrounded(id)) this.#hasLeft[id] = 0;
    else if (this.#hasLeft[id] === 1) return;
    else if (heightCm > this.aloftCm) this.#hasLeft[id] = 1;
    else if (this.sideways.isMoving(id, timeS, timeS) || this.vertical.isMoving(id, timeS, timeS)) {
      this.#hasLeft[id] = 1;
      const isClimbing = heightCm > this.takeOffHeightsCm[id] && !this.sideways.isMoving(id, timeS, timeS);
      if (!isClimbing && timeS - this.#firstSeenS[id] < IN_FLIGHT_S) this.takeOffHeightsCm[id] = 0;
      return;
    }
    // A parked aircraft's height changes with the anchor, and where the crew puts it down.
    if (this.aircraft.isAircraft[id] === 1) this.takeOffHeightsCm[id] = Math.min(heightCm, 0);
  }

  /** It is disarmed near the ground, so it is parked or carried. One that is disarmed higher up is falling. */
  isGrounded(id: number, heightCm = this.heightsCm[id]): boolean {
    return isGrounded(this.aircraft, id, heightCm, this.navCm);
  }

  /** It is near the ground and does not fly, so whatever speed its positions show is noise. */
  isResting(id: number, timeS: number): boolean {
    if (this.isGrounded(id)) return true;
    if (Math.abs(this.heightsCm[id]) >= Math.max(this.navCm, STANDING_CM)) return false;
    return !this.sideways.isMoving(id, timeS, timeS) && !this.vertical.isMoving(id, timeS, timeS);
  }
}

/** Whether an aircraft is disarmed, and at this height above the ground may be standing on it or be carried. */
export function isGrounded(aircraft: AircraftStates, id: number, heightCm: number, navCm: number): boolean {
  return (
    aircraft.isDisarmed[id] === 1 && Math.abs(heightCm) < Math.max(navCm, STANDING_CM) + aircraft.heightErrorsCm[id]
  );
}
