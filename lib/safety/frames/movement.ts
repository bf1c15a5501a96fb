import { MAX_DRONES } from "../../columns/columns.ts";
import { Ground, STANDING_CM } from "../ground.ts";
import type { AircraftStates } from "./aircraft-states.ts";
import { Departures } from "./departures.ts";
import type { Step } from "./step.ts";

/** How far a drone may stray and still hold its place. A real aircraft sways more. */
const HOLDING_CM = { sideways: 30, aircraftSideways: 50, vertical: 25 };
/** On the ground, its position may wander by this much besides its noise. */
const WANDER_CM = 75;

/** What each drone is doing, as the ground rule asks: how near the ground it is, and whether it moves. */
export class Movement {
  ground = new Ground();
  navCm = 0;
  readonly sideways = new Departures("sideways");
  readonly vertical = new Departures("vertical");
  /** By id, above the ground at its latest sample. */
  readonly heightsCm = new Float32Array(MAX_DRONES);
  readonly aircraft: AircraftStates;

  constructor(aircraft: AircraftStates) {
    this.aircraft = aircraft;
  }

  restart(step: Step): void {
    this.heightsCm[step.id] = step.z - this.ground.heightCm(step.x, step.y);
    this.sideways.restart(step);
    this.vertical.restart(step);
  }

  follow(step: Step): void {
    const { id } = step;
    const { isAircraft, heightErrorsCm } = this.aircraft;
    this.heightsCm[id] = step.z - this.ground.heightCm(step.x, step.y);
    const wanderCm = Math.abs(this.heightsCm[id]) < STANDING_CM + heightErrorsCm[id] ? WANDER_CM : 0;
    this.sideways.follow(step, isAircraft[id] ? HOLDING_CM.aircraftSideways : HOLDING_CM.sideways, wanderCm);
    this.vertical.follow(step, HOLDING_CM.vertical, 0);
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
