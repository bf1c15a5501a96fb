import { GRAVITY_MPS2 } from "#core/geo/units.ts";
import { FAULT_BITS, GROUNDING_FAULTS } from "./faults.ts";

/** The motors start this long before the take-off. */
const ARMING_LEAD_S = 10;
/** A show that begins higher than this begins in the air. Its aircraft park on the ground, and climb before the start. */
const HIGHEST_PAD_M = 2;
const LIFT_OFF_M = 0.05;
/** The take-off stage ends at this height, or after this time. */
const TAKE_OFF = { heightM: 2.5, longestS: 5 };
const CLIMB_MPS = 2;
const DESCENT_MPS = 1.5;
const TERMINAL_MPS = 15;
const SHORTEST_LANDING_S = 2;
const DRIFT_MPS = 1;
const OFF_SLOT_M = { near: 1.5, far: 4 };

/** `aborting` is a landing that is no part of the show. */
type Phase = "parked" | "armed" | "takingOff" | "performing" | "landing" | "aborting" | "falling" | "landed";

export interface Point {
  northM: number;
  eastM: number;
  upM: number;
}

export interface Moment {
  /** Since the fleet's first step. */
  timeS: number;
  /** Since the step before. */
  stepS: number;
  /** The show clock: NaN without a start time. */
  clockS: number;
  /** The start was set since the step before, so an aircraft joins the show wherever it is. */
  isNewStart: boolean;
  showDurationS: number;
}

/** Where one aircraft is and what it is doing, from parking to landing. It follows its plan exactly while it can. */
export class Flight {
  readonly home: Point;
  /** How long before the start it must leave the ground. */
  readonly climbS: number;
  readonly position: Point;
  readonly velocityMps = { north: 0, east: 0, up: 0 };
  phase: Phase = "parked";
  /** How far to the north-east of its planned position it is. */
  offsetM = 0;
  flownS = 0;
  hasAborted = false;
  #phaseBeganS = 0;

  constructor(first: Point, groundM: number) {
    this.home = { ...first, upM: first.upM - groundM > HIGHEST_PAD_M ? groundM : first.upM };
    this.climbS = (first.upM - this.home.upM) / CLIMB_MPS;
    this.position = { ...this.home };
  }

  get isFlying(): boolean {
    const { phase } = this;
    return phase === "takingOff" || phase === "performing" || phase === "landing" || phase === "aborting";
  }

  get isArmed(): boolean {
    return this.isFlying || this.phase === "armed";
  }

  /** Back to its take-off point, with a fresh battery. */
  park(): void {
    this.phase = "parked";
    this.flownS = 0;
    this.hasAborted = false;
  }

  advance(moment: Moment, plan: Point, faults: number): void {
    const { position, velocityMps } = this;
    const { northM, eastM, upM } = position;
    const { clockS, stepS } = moment;
    const plannedUpM = clockS < 0 ? Math.max(this.home.upM, plan.upM + clockS * CLIMB_MPS) : plan.upM;
    this.#changePhase(moment, plan, plannedUpM, faults);

    const { phase } = this;
    if (phase === "parked" || phase === "armed") this.#moveTo(this.home, this.home.upM, faults, Infinity);
    else if (phase === "takingOff" || phase === "performing") this.#moveTo(plan, plannedUpM, faults, DRIFT_MPS * stepS);
    else if (phase === "falling") this.#descend(Math.min(GRAVITY_MPS2 * stepS - velocityMps.up, TERMINAL_MPS) * stepS);
    else if (phase !== "landed") this.#descend(DESCENT_MPS * stepS);

    const perS = stepS > 0 && (this.isFlying || phase === "falling") ? 1 / stepS : 0;
    velocityMps.north = (position.northM - northM) * perS;
    velocityMps.east = (position.eastM - eastM) * perS;
    velocityMps.up = (position.upM - upM) * perS;
    if (this.isFlying) this.flownS += stepS;
  }

  /** One step may pass through several phases, as when the fleet begins in the middle of the show. */
  #changePhase(moment: Moment, plan: Point, plannedUpM: number, faults: number): void {
    const { timeS, stepS, clockS, isNewStart, showDurationS } = moment;
    const { home } = this;
    const mayArm = (faults & (GROUNDING_FAULTS | FAULT_BITS.reboot)) === 0;
    const toTakeOffS = -this.climbS - clockS;
    const hasMissedStart = toTakeOffS + stepS < 0 && !isNewStart;

    if (this.phase === "parked" && mayArm && toTakeOffS <= ARMING_LEAD_S && !hasMissedStart) this.phase = "armed";
    if (this.phase === "armed") {
      const awayM = Math.hypot(plan.northM - home.northM, plan.eastM - home.eastM, plannedUpM - home.upM);
      if (!mayArm) this.phase = "parked";
      else if (awayM > LIFT_OFF_M) this.#begin("takingOff", timeS);
      else if (clockS > showDurationS) this.phase = "landed";
    }
    if (this.phase === "takingOff") {
      const isUp = plannedUpM - home.upM > TAKE_OFF.heightM || timeS - this.#phaseBeganS > TAKE_OFF.longestS;
      if (isUp) this.phase = "performing";
    }
    // A step late, so that it has reached the show's last position.
    if (this.phase === "performing" && clockS - stepS > showDurationS) this.#begin("landing", timeS);

    // In its first step it has yet to reach the place from which it would come down.
    if (isNewStart) return;
    if (this.isFlying && faults & (FAULT_BITS.error | FAULT_BITS.reboot)) this.#begin("falling", timeS);
    if (this.isFlying && !this.hasAborted && faults & (FAULT_BITS.failsafe | FAULT_BITS.land)) {
      this.hasAborted = true;
      this.#begin("aborting", timeS);
    }
    const isComingDown = this.phase === "landing" || this.phase === "aborting" || this.phase === "falling";
    const isDown = this.position.upM <= home.upM && timeS - this.#phaseBeganS >= SHORTEST_LANDING_S;
    if (isComingDown && isDown) this.phase = "landed";
  }

  #begin(phase: Phase, timeS: number): void {
    this.phase = phase;
    this.#phaseBeganS = timeS;
  }

  #moveTo({ northM, eastM }: Point, upM: number, faults: number, mostDriftM: number): void {
    const nearM = faults & FAULT_BITS["off-slot"] ? OFF_SLOT_M.near : 0;
    const wantedM = faults & FAULT_BITS["far-off-slot"] ? OFF_SLOT_M.far : nearM;
    this.offsetM += Math.max(-mostDriftM, Math.min(wantedM - this.offsetM, mostDriftM));
    this.position.northM = northM + this.offsetM * Math.SQRT1_2;
    this.position.eastM = eastM + this.offsetM * Math.SQRT1_2;
    this.position.upM = upM;
  }

  #descend(byM: number): void {
    const { position, home } = this;
    if (position.upM > home.upM) position.upM = Math.max(home.upM, position.upM - byM);
  }
}
