// One point-mass multirotor and its controller, over a record of numbers in metres and seconds.

import { GRAVITY_MPS2 } from "#core/geo/units.ts";
import { type Airframe, dragPerM } from "./airframes.ts";

// Offsets into a drone's record. Each is north, east and up, unless it says otherwise.
export const POSITION = 0;
export const VELOCITY = 3;
/** As an acceleration. */
const THRUST = 6;
/** The controller's integral term, which estimates the drag. */
const TRIM = 9;
export const TARGET = 12;
export const TARGET_VELOCITY = 15;
export const TARGET_ACCELERATION = 18;
export const GPS_ERROR = 21;
/** North and east. */
export const WIND = 24;
/** One height. */
export const GROUND = 26;
export const RECORD_SIZE = 27;

const POSITION_GAIN_PER_S = 1.6;
const VELOCITY_GAIN_PER_S = 4.5;
const TRIM_S = 0.4;
/** The approach speed to a far target is limited so that this deceleration can stop it. */
const BRAKING_MPS2 = 2.5;
/** Motors idle, and never pull downwards. */
const LEAST_LIFT_MPS2 = 0.2 * GRAVITY_MPS2;
/** A target that is this low and this slow means "be on the ground". */
const PARKING = { heightM: 0.03, speedMps: 0.02, sinkMps: 0.2 };

export class Multirotor {
  readonly #airframe: Airframe;
  readonly #stepS: number;
  readonly #dragPerM: number;
  readonly #maxThrustMps2: number;
  readonly #maxLean: number;
  readonly #response: number;
  readonly #learning: number;

  constructor(airframe: Airframe, stepS: number) {
    this.#airframe = airframe;
    this.#stepS = stepS;
    this.#dragPerM = dragPerM(airframe);
    this.#maxThrustMps2 = airframe.maxThrustN / airframe.massKg;
    this.#maxLean = Math.tan((airframe.maxTiltDeg * Math.PI) / 180);
    this.#response = 1 - Math.exp(-stepS / airframe.responseS);
    this.#learning = 1 - Math.exp(-stepS / TRIM_S);
  }

  /** Sets the thrust that balances weight and drag, as if it had long flown so. */
  trim(r: Float64Array, at: number): void {
    const airN = r[at + WIND] - r[at + VELOCITY];
    const airE = r[at + WIND + 1] - r[at + VELOCITY + 1];
    const airU = -r[at + VELOCITY + 2];
    const drag = this.#dragPerM * Math.hypot(airN, airE, airU);
    r.set([drag * airN, drag * airE, drag * airU], at + TRIM);
    const lean = Math.min(1, (this.#maxLean * GRAVITY_MPS2) / (drag * Math.hypot(airN, airE)));
    r.set([-drag * airN * lean, -drag * airE * lean, GRAVITY_MPS2], at + THRUST);
  }

  /** Moves the drone and its target on by a step. True if it rests on the ground. */
  step(r: Float64Array, at: number): boolean {
    const { maxSpeedMps, maxClimbMps, maxDescentMps } = this.#airframe;
    const stepS = this.#stepS;
    const groundM = r[at + GROUND];
    const heightM = r[at + POSITION + 2] - groundM;
    let wantN = r[at + TARGET_VELOCITY];
    let wantE = r[at + TARGET_VELOCITY + 1];
    let wantU = r[at + TARGET_VELOCITY + 2];
    const isParking =
      r[at + TARGET + 2] - groundM < PARKING.heightM &&
      wantU < PARKING.speedMps &&
      wantN * wantN + wantE * wantE < PARKING.speedMps ** 2;
    const offN = r[at + TARGET] - r[at + POSITION] - r[at + GPS_ERROR];
    const offE = r[at + TARGET + 1] - r[at + POSITION + 1] - r[at + GPS_ERROR + 1];
    const offU = r[at + TARGET + 2] - r[at + POSITION + 2] - r[at + GPS_ERROR + 2];
    for (let axis = at; axis < at + 3; axis++) {
      const gainMps = r[axis + TARGET_ACCELERATION] * stepS;
      r[axis + TARGET] += (r[axis + TARGET_VELOCITY] + gainMps / 2) * stepS;
      r[axis + TARGET_VELOCITY] += gainMps;
    }
    if (isParking && heightM <= 0) {
      for (let field = at + VELOCITY; field < at + TARGET; field++) r[field] = 0;
      r[at + THRUST + 2] = GRAVITY_MPS2;
      return true;
    }

    // The velocity to fly at. At a limit, the plan's acceleration would only push past it.
    const closing = closingRate(Math.sqrt(offN * offN + offE * offE));
    wantN += closing * offN;
    wantE += closing * offE;
    wantU += closingRate(Math.abs(offU)) * offU;
    if (isParking) wantU = Math.min(wantU, -PARKING.sinkMps);
    const wantMps = Math.sqrt(wantN * wantN + wantE * wantE);
    const allowed = wantMps > maxSpeedMps ? maxSpeedMps / wantMps : 1;
    const climbMps = Math.max(-maxDescentMps, Math.min(maxClimbMps, wantU));
    const ahead = allowed < 1 ? 0 : 1;
    const aheadU = climbMps === wantU ? r[at + TARGET_ACCELERATION + 2] : 0;

    // The thrust for it. Height comes first, and what is left goes sideways.
    const velocityN = r[at + VELOCITY];
    const velocityE = r[at + VELOCITY + 1];
    const velocityU = r[at + VELOCITY + 2];
    const most = this.#maxThrustMps2;
    const pushN = ahead * r[at + TARGET_ACCELERATION] + VELOCITY_GAIN_PER_S * (wantN * allowed - velocityN);
    const pushE = ahead * r[at + TARGET_ACCELERATION + 1] + VELOCITY_GAIN_PER_S * (wantE * allowed - velocityE);
    const pushU = aheadU + VELOCITY_GAIN_PER_S * (climbMps - velocityU);
    const askN = pushN - r[at + TRIM];
    const askE = pushE - r[at + TRIM + 1];
    const lift = Math.max(LEAST_LIFT_MPS2, Math.min(most, pushU + GRAVITY_MPS2 - r[at + TRIM + 2]));
    const askSquare = askN * askN + askE * askE;
    const spareSquare = Math.min((lift * this.#maxLean) ** 2, most * most - lift * lift);
    const given = askSquare > spareSquare ? Math.sqrt(spareSquare / askSquare) : 1;
    r[at + THRUST] += (askN * given - r[at + THRUST]) * this.#response;
    r[at + THRUST + 1] += (askE * given - r[at + THRUST + 1]) * this.#response;
    r[at + THRUST + 2] += (lift - r[at + THRUST + 2]) * this.#response;

    const airN = r[at + WIND] - velocityN;
    const airE = r[at + WIND + 1] - velocityE;
    const airspeedMps = Math.sqrt(airN * airN + airE * airE + velocityU * velocityU);
    // Clamped, so that one step of drag never overshoots the air's velocity, however large the input.
    const drag = Math.min(this.#dragPerM * airspeedMps, 1 / stepS);
    this.#move(r, at, drag * airN, 0);
    this.#move(r, at + 1, drag * airE, 0);
    this.#move(r, at + 2, -drag * velocityU, GRAVITY_MPS2);
    if (r[at + POSITION + 2] < groundM) {
      r[at + POSITION + 2] = groundM;
      r[at + VELOCITY + 2] = 0;
    }
    return false;
  }

  #move(r: Float64Array, axis: number, dragMps2: number, weightMps2: number): void {
    const gainMps = (r[axis + THRUST] + dragMps2 - weightMps2) * this.#stepS;
    r[axis + POSITION] += (r[axis + VELOCITY] + gainMps / 2) * this.#stepS;
    r[axis + VELOCITY] += gainMps;
    r[axis + TRIM] += (dragMps2 - r[axis + TRIM]) * this.#learning;
  }
}

/** The position gain, in m/s for each metre of error. */
function closingRate(offM: number): number {
  const isNear = offM * POSITION_GAIN_PER_S ** 2 <= 2 * BRAKING_MPS2;
  return isNear ? POSITION_GAIN_PER_S : Math.sqrt((2 * BRAKING_MPS2) / offM);
}

/** Roll (right side down), pitch (nose up) and yaw of a drone that faces north and leans along its thrust. */
export function writeAttitude(r: Float64Array, at: number, toDeg: Float32Array, to: number): void {
  const north = r[at + THRUST];
  const up = r[at + THRUST + 2];
  toDeg[to] = (Math.atan2(r[at + THRUST + 1], Math.sqrt(north * north + up * up)) * 180) / Math.PI;
  toDeg[to + 1] = (Math.atan2(0 - north, up) * 180) / Math.PI;
  toDeg[to + 2] = 0;
}
