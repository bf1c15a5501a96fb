import { MAX_DRONES } from "#core/drones/columns.ts";
import { GRAVITY_MPS2 } from "#core/geo/units.ts";
import {
  ATTITUDE,
  CONTACT,
  DRAG,
  HALF_HEIGHT_M,
  POSITION,
  RECORD_SIZE,
  SPIN,
  VELOCITY,
  WIND,
  WIND_LASTS,
} from "./fall-record.ts";
import { type Ground, heightAt, loadRapier } from "./ground.ts";
import { RigidBodies } from "./rigid-bodies.ts";

/** Writes the air's velocity north and east to `toMps`, from `at` on. */
export type WindAt = (northM: number, eastM: number, heightM: number, toMps: Float64Array, at: number) => void;

export const LONGEST_FALL_STEP_S = 0.02;
/** Looking up the wind costs more than a step. */
const WIND_EVERY_S = 0.1;
/** This close to the ground a drone is about to strike, and this far under it, it is buried. */
const NEAR_M = 0.3;
const LONGEST_SETTLING_S = 20;

/**
 * Drones without thrust. Each flies by plain equations, and is a rigid body from just before it strikes. One for which
 * there is no room, or that strikes before a ground is set, stops where it strikes.
 */
export class Falls {
  readonly #records = new Float64Array(MAX_DRONES * RECORD_SIZE);
  readonly #moving = new Set<number>();
  readonly #resting = new Set<number>();
  #ground: Ground = {};
  #bodies: RigidBodies | undefined;

  static async open(ground: Ground = {}): Promise<Falls> {
    const falls = new Falls();
    await falls.setGround(ground);
    return falls;
  }

  get ground(): Ground {
    return this.#ground;
  }

  /** Drones that do not lie on the new ground settle again. */
  async setGround(ground: Ground): Promise<void> {
    const rapier = await loadRapier();
    this.#bodies?.clear();
    this.#bodies = new RigidBodies(rapier, ground, this.#records);
    this.#ground = ground;
    for (const id of this.#resting) {
      const at = id * RECORD_SIZE;
      if (Math.abs(this.#records[at + POSITION + 2] - this.#floorM(at)) < NEAR_M) continue;
      this.#records[at + CONTACT] = 0;
      this.#resting.delete(id);
      this.#moving.add(id);
    }
  }

  /** `motion` is position, velocity and attitude in radians, three numbers each. The id seeds the tumble. */
  add(id: number, motion: ArrayLike<number>, dragPerM: number): void {
    this.remove(id);
    const [r, at] = [this.#records, id * RECORD_SIZE];
    r.fill(0, at, at + RECORD_SIZE).set(motion, at + POSITION);
    for (let axis = 0; axis < 3; axis++) r[at + SPIN + axis] = 3 * Math.sin((id + 1) * 12.9898 * (axis + 1));
    r[at + DRAG] = dragPerM;
    this.#moving.add(id);
  }

  /** Writes its motion, as `add` takes it. True once it lies still. */
  read(id: number, to: Float64Array): boolean {
    for (let field = POSITION; field < SPIN; field++) to[field] = this.#records[id * RECORD_SIZE + field];
    return !this.#moving.has(id);
  }

  /** Give the same `stepS` each time, up to `LONGEST_FALL_STEP_S`. */
  step(stepS: number, windAt: WindAt): void {
    const r = this.#records;
    for (const id of this.#moving) {
      const at = id * RECORD_SIZE;
      if (r[at + WIND_LASTS] < stepS / 2) {
        windAt(r[at + POSITION], r[at + POSITION + 1], r[at + POSITION + 2] - this.#floorM(at), r, at + WIND);
        r[at + WIND_LASTS] = WIND_EVERY_S;
      }
      r[at + WIND_LASTS] -= stepS;
      if (this.#bodies?.has(id)) accelerate(r, at, stepS);
      else this.#fly(id, stepS);
    }
    if (!this.#bodies) return;
    this.#bodies.step(stepS);
    for (const id of this.#bodies.ids) this.#settle(id, this.#bodies.spinOf(id), stepS);
  }

  remove(id: number): void {
    if (!this.#moving.delete(id) && !this.#resting.delete(id)) return;
    this.#bodies?.remove(id);
    if (this.#moving.size + this.#resting.size === 0) this.#bodies?.clear();
  }

  close(): void {
    this.#moving.clear();
    this.#resting.clear();
    this.#bodies?.clear();
  }

  #floorM(at: number): number {
    return heightAt(this.#ground, this.#records[at + POSITION], this.#records[at + POSITION + 1]) + HALF_HEIGHT_M;
  }

  #fly(id: number, stepS: number): void {
    const r = this.#records;
    const at = id * RECORD_SIZE;
    const upM = r[at + POSITION + 2];
    const isAmongModels = upM < (this.#ground.solids?.topM ?? -Infinity) + 1;
    const strike = isAmongModels ? this.#bodies?.strikeOf(id, 2 * stepS) : undefined;
    const isNear = strike !== undefined || upM + r[at + VELOCITY + 2] * stepS < this.#floorM(at) + NEAR_M;
    if (isNear && this.#bodies?.add(id)) {
      accelerate(r, at, stepS);
    } else if (strike?.isWall) {
      r.fill(0, at + VELOCITY, at + VELOCITY + 2);
    } else if (strike) {
      advance(r, at, strike.afterS);
      this.#layFlat(id);
    } else {
      advance(r, at, stepS / 2);
      accelerate(r, at, stepS);
      advance(r, at, stepS / 2);
      if (!isNear || r[at + POSITION + 2] > this.#floorM(at)) return;
      r[at + POSITION + 2] = this.#floorM(at);
      this.#layFlat(id);
    }
  }

  #settle(id: number, spinRadPerS: number, stepS: number): void {
    const [r, at] = [this.#records, id * RECORD_SIZE];
    r[at + CONTACT] += stepS;
    const floorM = this.#floorM(at);
    // The tiles are coarser than a fine height map, and a drone may be cut below the ground.
    const isBuried = r[at + POSITION + 2] < floorM - NEAR_M;
    const isStill =
      Math.hypot(r[at + VELOCITY], r[at + VELOCITY + 1], r[at + VELOCITY + 2]) < 0.05 && spinRadPerS < 0.2;
    const isOverdue = r[at + CONTACT] > LONGEST_SETTLING_S && Math.abs(r[at + VELOCITY + 2]) < 1;
    if (!isBuried && !isOverdue && !(isStill && r[at + CONTACT] > 0.5)) return;
    r[at + POSITION + 2] = Math.max(r[at + POSITION + 2], floorM);
    this.#retire(id);
  }

  #layFlat(id: number): void {
    this.#records.fill(0, id * RECORD_SIZE + ATTITUDE, id * RECORD_SIZE + ATTITUDE + 2);
    this.#retire(id);
  }

  #retire(id: number): void {
    this.#records.fill(0, id * RECORD_SIZE + VELOCITY, id * RECORD_SIZE + VELOCITY + 3);
    this.#bodies?.remove(id);
    this.#moving.delete(id);
    this.#resting.add(id);
  }
}

function advance(r: Float64Array, at: number, byS: number): void {
  for (let axis = at; axis < at + 3; axis++) {
    r[axis + POSITION] += r[axis + VELOCITY] * byS;
    r[axis + ATTITUDE] += r[axis + SPIN] * byS;
  }
}

/** Gravity and quadratic drag, by the midpoint rule. */
function accelerate(r: Float64Array, at: number, stepS: number): void {
  const north = r[at + VELOCITY] - r[at + WIND];
  const east = r[at + VELOCITY + 1] - r[at + WIND + 1];
  const up = r[at + VELOCITY + 2];
  const level = north * north + east * east;
  const kept = 1 - (r[at + DRAG] * Math.sqrt(level + up * up) * stepS) / 2;
  const middleUp = up * kept - (GRAVITY_MPS2 * stepS) / 2;
  const lost = r[at + DRAG] * Math.sqrt(level * kept * kept + middleUp * middleUp) * stepS;
  r[at + VELOCITY] -= lost * north * kept;
  r[at + VELOCITY + 1] -= lost * east * kept;
  r[at + VELOCITY + 2] -= lost * middleUp + GRAVITY_MPS2 * stepS;
}
