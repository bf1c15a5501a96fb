// Rapier is right-handed and the stage is not, so Rapier works in north, east, down: z changes sign on the way.
import type Rapier from "@dimforge/rapier3d-compat";
import { FLAT_GROUND, type Ground, heightAt } from "./ground.ts";

/** Metres on the stage: x north, y east, z up. */
export type Vector = { x: number; y: number; z: number };
export type Attitude = { rollRad: number; pitchRad: number; yawRad: number };
export type Pose = { positionM: Vector; velocityMps: Vector; attitude: Attitude; isAtRest: boolean };
/** `dragKgPerM` is the force of drag over the square of the airspeed. */
export type Falling = Omit<Pose, "isAtRest"> & { massKg: number; dragKgPerM: number };
type Fall = Pose & { dragPerM: number; spin: Vector; contactS: number; body?: Rapier.RigidBody };

const GRAVITY = 9.80665;
const HALF_HEIGHT_M = 0.05;
const TILE_M = 8;
/** More than these at once would stall the thread, so the rest stop where they strike. */
const MOST_BODIES = 200;
const LONGEST_SETTLING_S = 20;
const flip = ({ x, y, z }: Vector): Vector => ({ x, y, z: -z });
let loading: Promise<typeof Rapier> | undefined;

/** Drones without thrust. Each flies by plain equations, and is a rigid body from just before it strikes. */
export class Falls {
  readonly #rapier: typeof Rapier;
  readonly #world: Rapier.World;
  readonly #ground: Ground;
  readonly #falls = new Map<number, Fall>();
  readonly #tiles = new Set<string>();
  #topOfModelsM = -Infinity;

  static async open(ground: Ground = FLAT_GROUND): Promise<Falls> {
    loading ??= import("@dimforge/rapier3d-compat").then(({ default: rapier }) => rapier.init().then(() => rapier));
    return new Falls(await loading, ground);
  }

  private constructor(rapier: typeof Rapier, ground: Ground) {
    this.#rapier = rapier;
    this.#ground = ground;
    this.#world = new rapier.World({ x: 0, y: 0, z: 0 });
    for (const triangles of ground.models) {
      if (triangles.length > 0) this.#addSolid(triangles);
      for (let at = 2; at < triangles.length; at += 3) this.#topOfModelsM = Math.max(this.#topOfModelsM, triangles[at]);
    }
    // Rays only find what a step has indexed.
    this.#world.step();
  }

  /** The id seeds the tumble. */
  add(id: number, { positionM, velocityMps, attitude, massKg, dragKgPerM }: Falling): void {
    this.remove(id);
    const rate = (axis: number): number => 3 * Math.sin((id + 1) * 12.9898 * axis);
    this.#falls.set(id, {
      positionM: { ...positionM },
      velocityMps: { ...velocityMps },
      attitude: { ...attitude },
      isAtRest: false,
      dragPerM: dragKgPerM / massKg,
      spin: { x: rate(1), y: rate(2), z: rate(3) },
      contactS: 0,
    });
  }

  /** Later steps change the same object. */
  pose(id: number): Readonly<Pose> | undefined {
    return this.#falls.get(id);
  }

  /** Give the same `stepS` each time, 0.02 or less. */
  step(stepS: number, windAt: (id: number, positionM: Vector) => Vector): void {
    const touching: [Fall, Rapier.RigidBody][] = [];
    for (const [id, fall] of this.#falls) {
      if (fall.isAtRest) continue;
      const { x, y, z } = fall.velocityMps;
      accelerate(fall, windAt(id, fall.positionM), stepS);
      const now = fall.velocityMps;
      if (!fall.body) this.#fly(fall, { x: (x + now.x) / 2, y: (y + now.y) / 2, z: (z + now.z) / 2 }, stepS);
      if (!fall.body) continue;
      fall.body.setLinvel(flip(now), true);
      this.#layGround(fall.positionM);
      touching.push([fall, fall.body]);
    }
    if (touching.length === 0) return;
    this.#world.timestep = stepS;
    this.#world.step();
    for (const [fall, body] of touching) this.#follow(fall, body, stepS);
  }

  remove(id: number): void {
    const body = this.#falls.get(id)?.body;
    if (body) this.#world.removeRigidBody(body);
    this.#falls.delete(id);
  }

  clear(): void {
    for (const id of this.#falls.keys()) this.remove(id);
  }

  /** Frees Rapier's memory, which is not collected. */
  close(): void {
    this.#falls.clear();
    this.#world.free();
  }

  #fly(fall: Fall, velocity: Vector, stepS: number): void {
    const { positionM: at, attitude, spin } = fall;
    const to = { x: at.x + velocity.x * stepS, y: at.y + velocity.y * stepS, z: at.z + velocity.z * stepS };
    const floorM = heightAt(this.#ground, to.x, to.y) + HALF_HEIGHT_M;
    const hit =
      to.z < this.#topOfModelsM + 1
        ? this.#world.castRayAndGetNormal(
            new this.#rapier.Ray(flip(at), flip(velocity)),
            2 * stepS,
            true,
            this.#rapier.QueryFilterFlags.EXCLUDE_DYNAMIC,
          )
        : null;
    const isNear = hit || to.z < floorM + 0.3;
    if (isNear && this.#world.bodies.len() < MOST_BODIES) {
      fall.body = this.#bodyOf(fall);
    } else if (hit && Math.abs(hit.normal.z) < 0.5) {
      fall.velocityMps.x = fall.velocityMps.y = 0;
    } else if (hit || to.z <= floorM) {
      if (hit) for (const axis of ["x", "y", "z"] as const) at[axis] += velocity[axis] * hit.timeOfImpact;
      else Object.assign(at, to, { z: floorM });
      attitude.rollRad = attitude.pitchRad = 0;
      this.#retire(fall);
    } else {
      Object.assign(at, to);
      attitude.rollRad += spin.x * stepS;
      attitude.pitchRad += spin.y * stepS;
      attitude.yawRad += spin.z * stepS;
    }
  }

  #bodyOf({ positionM: { x, y, z }, attitude, spin }: Fall): Rapier.RigidBody {
    const { RigidBodyDesc, ColliderDesc } = this.#rapier;
    const shape = RigidBodyDesc.dynamic().setTranslation(x, y, -z).setRotation(rotationOf(attitude)).setAngvel(spin);
    const body = this.#world.createRigidBody(shape.setAngularDamping(2).setCcdEnabled(true).setSoftCcdPrediction(1));
    // In group 2, and meeting group 1 alone: drones pass through each other.
    const hull = ColliderDesc.cuboid(0.15, 0.15, HALF_HEIGHT_M).setCollisionGroups(0x0002_0001);
    this.#world.createCollider(hull.setFriction(1).setRestitution(0.2), body);
    return body;
  }

  #follow(fall: Fall, body: Rapier.RigidBody, stepS: number): void {
    const at = Object.assign(fall.positionM, flip(body.translation()));
    const velocity = Object.assign(fall.velocityMps, flip(body.linvel()));
    Object.assign(fall.attitude, attitudeOf(body.rotation()));
    fall.contactS += stepS;
    const floorM = heightAt(this.#ground, at.x, at.y);
    // The tiles are coarser than a fine height map, and a drone may be cut below the ground.
    const isBuried = at.z < floorM - 0.3;
    const spin = body.angvel();
    const isStill = Math.hypot(velocity.x, velocity.y, velocity.z) < 0.05 && Math.hypot(spin.x, spin.y, spin.z) < 0.2;
    const isOverdue = fall.contactS > LONGEST_SETTLING_S && Math.abs(velocity.z) < 1;
    if (!isBuried && !isOverdue && !(isStill && fall.contactS > 0.5)) return;
    at.z = Math.max(at.z, floorM + HALF_HEIGHT_M);
    this.#retire(fall);
  }

  #retire(fall: Fall): void {
    if (fall.body) this.#world.removeRigidBody(fall.body);
    Object.assign(fall, { body: undefined, isAtRest: true, velocityMps: { x: 0, y: 0, z: 0 } });
  }

  /** A terrain has millions of pixels, so only the tiles where drones come down are made solid. */
  #layGround({ x, y }: Vector): void {
    const [north, east] = [x, y].map((metres) => Math.round(metres / TILE_M) * TILE_M);
    if (this.#tiles.has(`${north} ${east}`)) return;
    this.#tiles.add(`${north} ${east}`);
    const reachM = TILE_M / 2 + 2;
    const cellM = this.#ground.terrain ? 1 : 2 * reachM;
    const points: number[] = [];
    for (let a = north - reachM; a < north + reachM; a += cellM) {
      for (let b = east - reachM; b < east + reachM; b += cellM) {
        const corner = (n: number): number[] => {
          const [xM, yM] = [a + (n & 1) * cellM, b + (n >> 1) * cellM];
          return [xM, yM, heightAt(this.#ground, xM, yM)];
        };
        points.push(...[0, 1, 2, 2, 1, 3].flatMap(corner));
      }
    }
    this.#addSolid(Float32Array.from(points));
  }

  #addSolid(triangles: Float32Array): void {
    const points = triangles.map((value, at) => (at % 3 === 2 ? -value : value));
    const corners = new Uint32Array(points.length / 3).map((_, at) => at);
    this.#world.createCollider(this.#rapier.ColliderDesc.trimesh(points, corners).setFriction(1));
  }
}

/** Gravity and quadratic drag, by the midpoint rule. */
function accelerate({ velocityMps: velocity, dragPerM }: Fall, wind: Vector, stepS: number): void {
  const [x, y, z] = [velocity.x - wind.x, velocity.y - wind.y, velocity.z - wind.z];
  const kept = 1 - (dragPerM * Math.hypot(x, y, z) * stepS) / 2;
  const middleZ = z * kept - (GRAVITY * stepS) / 2;
  const lost = dragPerM * Math.hypot(x * kept, y * kept, middleZ) * stepS;
  velocity.x -= lost * x * kept;
  velocity.y -= lost * y * kept;
  velocity.z -= lost * middleZ + GRAVITY * stepS;
}

function rotationOf({ rollRad, pitchRad, yawRad }: Attitude): Rapier.Rotation {
  const halves = [rollRad / 2, pitchRad / 2, yawRad / 2];
  const [cr, cp, cy] = halves.map(Math.cos);
  const [sr, sp, sy] = halves.map(Math.sin);
  return {
    w: cr * cp * cy + sr * sp * sy,
    x: sr * cp * cy - cr * sp * sy,
    y: cr * sp * cy + sr * cp * sy,
    z: cr * cp * sy - sr * sp * cy,
  };
}

function attitudeOf({ w, x, y, z }: Rapier.Rotation): Attitude {
  return {
    rollRad: Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)),
    pitchRad: Math.asin(Math.max(-1, Math.min(1, 2 * (w * y - z * x)))),
    yawRad: Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
  };
}
