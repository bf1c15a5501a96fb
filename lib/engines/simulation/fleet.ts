import { type Conditions, DEFAULT_STEP_S, type Failure } from "#contract/limits/simulation-conditions.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { DEGREES_PER_RADIAN } from "#core/geo/units.ts";
import { AIRFRAMES, type Airframe, dragPerM } from "./airframes.ts";
import { ATTITUDE } from "./falls/fall-record.ts";
import { Falls, LONGEST_FALL_STEP_S, type WindAt } from "./falls/falls.ts";
import { heightAt } from "./falls/ground.ts";
import {
  GPS_ERROR,
  GROUND,
  Multirotor,
  POSITION,
  RECORD_SIZE,
  TARGET,
  TARGET_ACCELERATION,
  TARGET_VELOCITY,
  VELOCITY,
  WIND,
  writeAttitude,
} from "./multirotor.ts";
import type { Targets } from "./targets.ts";
import { seededShare, Weather } from "./weather.ts";

/** Wind, ground and GPS error change slowly, and cost more than a step. */
const SURROUNDINGS_EVERY_S = 0.1;
/** With no new targets for this long, drones stop and hold position. */
const TARGETS_LAST_S = 1;
/** A fly-away climbs along a seeded heading, and then comes down where it has got to. */
const FLY_AWAY = { durationS: 30, climbMps: 1 };
/** GPS error fades below this height, so that a drone takes off from its pad and finds the ground again. */
const GPS_FROM_M = 2;
const [ABSENT, FLYING, FLYING_AWAY, LANDING, LANDED, FALLING] = [0, 1, 2, 3, 4, 5];

/** Where the drones truly are, by ascending id. The arrays are used again. */
export interface FleetPoses {
  ids: Uint16Array;
  positionsCm: Float32Array;
  attitudesDeg: Float32Array;
  colors: Uint8Array;
}

/** Simulated drones. It has no clock: what happens depends on the calls and the seed alone. */
export class Fleet {
  readonly stepS: number;
  readonly #falls: Falls;
  // By id.
  readonly #records = new Float64Array(MAX_DRONES * RECORD_SIZE);
  readonly #modes = new Uint8Array(MAX_DRONES);
  readonly #colors = new Uint8Array(MAX_DRONES * 4);
  readonly #aimedAtS = new Float64Array(MAX_DRONES);
  /** As last given, and NaN without a plan. */
  readonly #plannedMps = new Float32Array(MAX_DRONES * 3);
  readonly #body = new Float64Array(9);
  #poses = posesFor([]);
  #weather: Weather;
  #multirotor: Multirotor;
  #steps = 0;

  /** `falls` may be left out if no motor will be cut, which saves loading Rapier. */
  constructor(conditions: Conditions, falls = new Falls(), stepS = DEFAULT_STEP_S) {
    this.stepS = stepS;
    this.#falls = falls;
    this.#weather = new Weather(conditions);
    this.#multirotor = new Multirotor(this.#airframe, stepS);
  }

  /** Ascending. */
  get ids(): Uint16Array {
    return this.#poses.ids;
  }

  /** The weather's time. */
  get timeS(): number {
    return this.#steps * this.stepS;
  }

  get conditions(): Conditions {
    return this.#weather.conditions;
  }

  set conditions(conditions: Conditions) {
    this.#weather = new Weather(conditions);
    this.#multirotor = new Multirotor(this.#airframe, this.stepS);
  }

  get #airframe(): Airframe {
    return AIRFRAMES[this.conditions.airframe];
  }

  has(id: number): boolean {
    return this.#modes[id] > ABSENT;
  }

  /** Each starts without a failure, and holds its position until it gets a target. A NaN position is left out. */
  add(starts: Targets): void {
    for (let row = 0; row < starts.ids.length; row++) {
      if (isPlaced(starts, row)) this.#start(starts, row);
    }
    this.#list();
  }

  remove(ids: Iterable<number>): void {
    for (const id of ids) {
      if (this.#modes[id] === FALLING) this.#falls.remove(id);
      this.#modes[id] = ABSENT;
    }
    this.#list();
  }

  /** Resets every drone that the plan has, failed or not, to its planned state, and sets the weather's time to `timeS`. */
  restart(plan: Targets, timeS: number): void {
    this.#steps = Math.round(timeS / this.stepS);
    for (const id of this.ids) this.#aimedAtS[id] = this.timeS;
    for (let row = 0; row < plan.ids.length; row++) {
      if (this.has(plan.ids[row]) && isPlaced(plan, row)) this.#start(plan, row);
    }
    this.aim(plan);
  }

  /** Targets are extrapolated until the next call. `ageS` is the age of these. Unknown ids are ignored. */
  aim(targets: Targets, ageS = 0): void {
    const { ids, positionsCm, velocitiesCmPerS, accelerationsCmPerS2, colors } = targets;
    const r = this.#records;
    const heldAtS = this.timeS - ageS;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      if (!this.has(id) || !isPlaced(targets, row)) continue;
      if (colors) for (let part = 0; part < 4; part++) this.#colors[id * 4 + part] = colors[row * 4 + part];
      if (this.#modes[id] !== FLYING) continue;
      const sinceS = heldAtS - this.#aimedAtS[id];
      this.#aimedAtS[id] = heldAtS;
      for (let axis = 0; axis < 3; axis++) {
        const from = row * 3 + axis;
        const at = id * RECORD_SIZE + axis;
        const mps = velocitiesCmPerS ? velocitiesCmPerS[from] / 100 || 0 : 0;
        const changeMps2 = sinceS >= this.stepS / 2 ? (mps - this.#plannedMps[id * 3 + axis]) / sinceS : 0;
        const mps2 = (accelerationsCmPerS2 ? accelerationsCmPerS2[from] / 100 : changeMps2) || 0;
        this.#plannedMps[id * 3 + axis] = mps;
        r[at + TARGET] = positionsCm[from] / 100 + (mps + (mps2 * ageS) / 2) * ageS;
        r[at + TARGET_VELOCITY] = mps + mps2 * ageS;
        r[at + TARGET_ACCELERATION] = mps2;
      }
    }
  }

  /** Four numbers for each id. */
  paint(ids: Uint16Array, colors: Uint8Array): void {
    for (let row = 0; row < ids.length; row++) {
      for (let part = 0; part < 4; part++) this.#colors[ids[row] * 4 + part] = colors[row * 4 + part];
    }
  }

  /** Drones that followed a plan stay where they are. */
  hold(): void {
    for (const id of this.ids) if (this.#followsPlan(id)) this.#steer(id, 0, 0, 0);
  }

  /** Nothing more happens to a drone that falls or has come down. */
  fail(ids: Iterable<number>, failure: Failure): void {
    const r = this.#records;
    const attitudeDeg = new Float32Array(3);
    for (const id of ids) {
      if (!this.has(id) || this.#modes[id] >= LANDED) continue;
      const at = id * RECORD_SIZE;
      if (failure === "land") this.#land(id);
      else if (failure === "fly-away") {
        const headingRad = 2 * Math.PI * seededShare(this.conditions.seed, id, 0, -2);
        const { maxSpeedMps } = this.#airframe;
        this.#steer(id, maxSpeedMps * Math.cos(headingRad), maxSpeedMps * Math.sin(headingRad), FLY_AWAY.climbMps);
        this.#modes[id] = FLYING_AWAY;
      } else {
        writeAttitude(r, at, attitudeDeg, 0);
        const attitudeRad = Array.from(attitudeDeg, (deg) => deg / DEGREES_PER_RADIAN);
        this.#falls.add(
          id,
          [...r.subarray(at + POSITION, at + VELOCITY + 3), ...attitudeRad],
          dragPerM(this.#airframe),
        );
        this.#modes[id] = FALLING;
      }
    }
  }

  step(count = 1): void {
    const [r, modes, multirotor, { ids }] = [this.#records, this.#modes, this.#multirotor, this.#poses];
    const period = Math.max(1, Math.round(SURROUNDINGS_EVERY_S / this.stepS));
    const fallSteps = Math.ceil(this.stepS / LONGEST_FALL_STEP_S);
    const windAt: WindAt = (northM, eastM, heightM, to, at) =>
      this.#weather.windAt(northM, eastM, heightM, this.timeS, to, at);
    for (let done = 0; done < count; done++) {
      const isDue = this.#steps % period === 0;
      for (let row = 0; row < ids.length; row++) {
        const id = ids[row];
        if (modes[id] >= LANDED) continue;
        if (isDue) this.#review(id);
        if (multirotor.step(r, id * RECORD_SIZE) && modes[id] === LANDING) modes[id] = LANDED;
      }
      for (let part = 0; part < fallSteps; part++) this.#falls.step(this.stepS / fallSteps, windAt);
      this.#steps++;
    }
  }

  poses(): FleetPoses {
    const { ids, positionsCm, attitudesDeg, colors } = this.#poses;
    const [r, body] = [this.#records, this.#body];
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      for (let part = 0; part < 4; part++) colors[row * 4 + part] = this.#colors[id * 4 + part];
      if (this.#modes[id] === FALLING) {
        this.#falls.read(id, body);
        for (let axis = 0; axis < 3; axis++) {
          positionsCm[row * 3 + axis] = body[axis] * 100;
          const angleRad = body[ATTITUDE + axis];
          attitudesDeg[row * 3 + axis] = axis === 2 ? wrappedDeg(angleRad) : wrappedDeg(angleRad + Math.PI) - 180;
        }
        continue;
      }
      for (let axis = 0; axis < 3; axis++) positionsCm[row * 3 + axis] = r[id * RECORD_SIZE + POSITION + axis] * 100;
      writeAttitude(r, id * RECORD_SIZE, attitudesDeg, row * 3);
    }
    return this.#poses;
  }

  counts(): { flying: number; failing: number; down: number } {
    const counts = { flying: 0, failing: 0, down: 0 };
    for (const id of this.ids) {
      const mode = this.#modes[id];
      const isDown = mode === LANDED || (mode === FALLING && this.#falls.read(id, this.#body));
      counts[mode === FLYING ? "flying" : isDown ? "down" : "failing"]++;
    }
    return counts;
  }

  #list(): void {
    const ids: number[] = [];
    for (let id = 0; id < MAX_DRONES; id++) if (this.has(id)) ids.push(id);
    this.#poses = posesFor(ids);
  }

  #start({ ids, positionsCm, velocitiesCmPerS, colors }: Targets, row: number): void {
    const id = ids[row];
    const [r, at] = [this.#records, id * RECORD_SIZE];
    if (this.#modes[id] === FALLING) this.#falls.remove(id);
    this.#modes[id] = FLYING;
    for (let axis = 0; axis < 3; axis++) {
      r[at + POSITION + axis] = positionsCm[row * 3 + axis] / 100;
      r[at + VELOCITY + axis] = (velocitiesCmPerS?.[row * 3 + axis] || 0) / 100;
    }
    for (let part = 0; part < 4; part++) this.#colors[id * 4 + part] = colors?.[row * 4 + part] ?? 255;
    this.#sense(id);
    this.#steer(id, 0, 0, 0);
    this.#multirotor.trim(r, at);
  }

  #followsPlan(id: number): boolean {
    return this.#modes[id] === FLYING && !Number.isNaN(this.#plannedMps[id * 3]);
  }

  /** Leaves the plan, for a steady velocity from where the drone is. */
  #steer(id: number, ...velocityMps: [north: number, east: number, up: number]): void {
    const [r, at] = [this.#records, id * RECORD_SIZE];
    r.copyWithin(at + TARGET, at + POSITION, at + POSITION + 3);
    r.set([...velocityMps, 0, 0, 0], at + TARGET_VELOCITY);
    this.#plannedMps.fill(Number.NaN, id * 3, id * 3 + 3);
    this.#aimedAtS[id] = this.timeS;
  }

  #land(id: number): void {
    this.#steer(id, 0, 0, -this.#airframe.landingMps);
    this.#modes[id] = LANDING;
  }

  #review(id: number): void {
    this.#sense(id);
    const sinceS = this.timeS - this.#aimedAtS[id];
    if (sinceS > TARGETS_LAST_S && this.#followsPlan(id)) this.#steer(id, 0, 0, 0);
    else if (sinceS > FLY_AWAY.durationS && this.#modes[id] === FLYING_AWAY) this.#land(id);
  }

  #sense(id: number): void {
    const r = this.#records;
    const at = id * RECORD_SIZE;
    const { timeS } = this;
    const northM = r[at + POSITION];
    const eastM = r[at + POSITION + 1];
    // One that is under the ground is not thrown up onto it.
    r[at + GROUND] = Math.min(heightAt(this.#falls.ground, northM, eastM), r[at + POSITION + 2]);
    const heightM = r[at + POSITION + 2] - r[at + GROUND];
    this.#weather.windAt(northM, eastM, heightM, timeS, r, at + WIND);
    const share = Math.min(1, heightM / Math.max(GPS_FROM_M, 10 * this.conditions.gpsNoiseM));
    for (let axis = 0; axis < 3; axis++) r[at + GPS_ERROR + axis] = share * this.#weather.gpsErrorM(id, axis, timeS);
  }
}

function isPlaced({ positionsCm }: Targets, row: number): boolean {
  return Number.isFinite(positionsCm[row * 3] + positionsCm[row * 3 + 1] + positionsCm[row * 3 + 2]);
}

/** From 0 to 360°. */
function wrappedDeg(angleRad: number): number {
  const deg = angleRad * DEGREES_PER_RADIAN;
  return deg - 360 * Math.floor(deg / 360);
}

function posesFor(ids: number[]): FleetPoses {
  const [positionsCm, attitudesDeg] = [new Float32Array(ids.length * 3), new Float32Array(ids.length * 3)];
  return { ids: Uint16Array.from(ids), positionsCm, attitudesDeg, colors: new Uint8Array(ids.length * 4) };
}
