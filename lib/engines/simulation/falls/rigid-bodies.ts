// In Rapier's frame z points down: see `meshOf`.
import type Rapier from "@dimforge/rapier3d-compat";
import { ATTITUDE, HALF_HEIGHT_M, POSITION, RECORD_SIZE, SPIN, VELOCITY } from "./fall-record.ts";
import { type Ground, heightAt, meshOf } from "./ground.ts";

const TILE_M = 8;
/** More would stall the thread: at once, and new in one step. */
const MOST_BODIES = { atOnce: 100, aStep: 8 };
const LEVEL_GROUND = { reachM: 10_000, halfDepthM: 50 };

/** The drones that bounce and slide, in a Rapier world. It reads and writes their records. */
export class RigidBodies {
  readonly #rapier: typeof Rapier;
  readonly #ground: Ground;
  readonly #records: Float64Array;
  readonly #bodies = new Map<number, Rapier.RigidBody>();
  readonly #tiles = new Set<string>();
  #made: Rapier.World | undefined;
  #newBodies = 0;

  constructor(rapier: typeof Rapier, ground: Ground, records: Float64Array) {
    this.#rapier = rapier;
    this.#ground = ground;
    this.#records = records;
  }

  get ids(): Iterable<number> {
    return this.#bodies.keys();
  }

  get #world(): Rapier.World {
    this.#made ??= this.#newWorld();
    return this.#made;
  }

  has(id: number): boolean {
    return this.#bodies.has(id);
  }

  /** Returns false if there is no room for it. */
  add(id: number): boolean {
    if (this.#bodies.size >= MOST_BODIES.atOnce || this.#newBodies >= MOST_BODIES.aStep) return false;
    this.#newBodies++;
    const [r, at] = [this.#records, id * RECORD_SIZE];
    const { x, y, z } = this.#vector(id, POSITION);
    const shape = this.#rapier.RigidBodyDesc.dynamic()
      .setTranslation(x, y, z)
      .setRotation(rotationOf(r.subarray(at + ATTITUDE, at + ATTITUDE + 3)))
      .setAngvel({ x: r[at + SPIN], y: r[at + SPIN + 1], z: r[at + SPIN + 2] });
    const body = this.#world.createRigidBody(shape.setAngularDamping(2).setCcdEnabled(true).setSoftCcdPrediction(1));
    // In group 2, and meeting group 1 alone: drones pass through each other.
    const hull = this.#rapier.ColliderDesc.cuboid(0.15, 0.15, HALF_HEIGHT_M).setCollisionGroups(0x0002_0001);
    this.#world.createCollider(hull.setFriction(1).setRestitution(0.2), body);
    this.#bodies.set(id, body);
    return true;
  }

  remove(id: number): void {
    const body = this.#bodies.get(id);
    if (body) this.#world.removeRigidBody(body);
    this.#bodies.delete(id);
  }

  /** What the drone would strike within this time, at its velocity. */
  strikeOf(id: number, withinS: number): { afterS: number; isWall: boolean } | undefined {
    const { Ray, QueryFilterFlags } = this.#rapier;
    const ray = new Ray(this.#vector(id, POSITION), this.#vector(id, VELOCITY));
    const hit = this.#world.castRayAndGetNormal(ray, withinS, true, QueryFilterFlags.EXCLUDE_DYNAMIC);
    return hit ? { afterS: hit.timeOfImpact, isWall: Math.abs(hit.normal.z) < 0.5 } : undefined;
  }

  /** In radians a second. */
  spinOf(id: number): number {
    const spin = this.#bodies.get(id)?.angvel();
    return spin ? Math.hypot(spin.x, spin.y, spin.z) : 0;
  }

  step(stepS: number): void {
    this.#newBodies = 0;
    if (this.#bodies.size === 0) return;
    for (const [id, body] of this.#bodies) {
      body.setLinvel(this.#vector(id, VELOCITY), true);
      if (this.#ground.terrain) this.#layTile(this.#vector(id, POSITION));
    }
    this.#world.timestep = stepS;
    this.#world.step();
    for (const [id, body] of this.#bodies) {
      const [at, velocity] = [body.translation(), body.linvel()];
      const motion = [at.x, at.y, -at.z, velocity.x, velocity.y, -velocity.z, ...attitudeOf(body.rotation())];
      this.#records.set(motion, id * RECORD_SIZE + POSITION);
    }
  }

  /** Frees Rapier's memory, which is not collected. The next drone finds a new world, that no earlier one has shaped. */
  clear(): void {
    this.#made?.free();
    this.#made = undefined;
    this.#bodies.clear();
    this.#tiles.clear();
  }

  #vector(id: number, field: number): Rapier.Vector {
    const at = id * RECORD_SIZE + field;
    return { x: this.#records[at], y: this.#records[at + 1], z: -this.#records[at + 2] };
  }

  #newWorld(): Rapier.World {
    const { World, ColliderDesc } = this.#rapier;
    const { solids, terrain } = this.#ground;
    const world = solids ? World.restoreSnapshot(solids.snapshot) : new World({ x: 0, y: 0, z: 0 });
    if (terrain) return world;
    const { reachM, halfDepthM } = LEVEL_GROUND;
    world.createCollider(
      ColliderDesc.cuboid(reachM, reachM, halfDepthM).setTranslation(0, 0, halfDepthM).setFriction(1),
    );
    return world;
  }

  /** A terrain has millions of pixels, so only the tiles where drones come down are made solid. */
  #layTile({ x, y }: Rapier.Vector): void {
    const [north, east] = [x, y].map((metres) => Math.round(metres / TILE_M) * TILE_M);
    if (this.#tiles.has(`${north} ${east}`)) return;
    this.#tiles.add(`${north} ${east}`);
    const reachM = TILE_M / 2 + 2;
    const points: number[] = [];
    for (let a = north - reachM; a < north + reachM; a++) {
      for (let b = east - reachM; b < east + reachM; b++) {
        for (const corner of [0, 1, 2, 2, 1, 3]) {
          const [xM, yM] = [a + (corner & 1), b + (corner >> 1)];
          points.push(xM, yM, heightAt(this.#ground, xM, yM));
        }
      }
    }
    this.#world.createCollider(meshOf(this.#rapier, Float32Array.from(points)));
  }
}

function rotationOf(attitudeRad: Float64Array): Rapier.Rotation {
  const halves = Array.from(attitudeRad, (rad) => rad / 2);
  const [cr, cp, cy] = halves.map(Math.cos);
  const [sr, sp, sy] = halves.map(Math.sin);
  return {
    w: cr * cp * cy + sr * sp * sy,
    x: sr * cp * cy - cr * sp * sy,
    y: cr * sp * cy + sr * cp * sy,
    z: cr * cp * sy - sr * sp * cy,
  };
}

function attitudeOf({ w, x, y, z }: Rapier.Rotation): [rollRad: number, pitchRad: number, yawRad: number] {
  return [
    Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)),
    Math.asin(Math.max(-1, Math.min(1, 2 * (w * y - z * x)))),
    Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
  ];
}
