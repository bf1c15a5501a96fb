import type Rapier from "@dimforge/rapier3d-compat";
import type { HeightField } from "#model/terrain/height-field.ts";

/** What a drone can land on, in metres on the stage: x north, y east, z up. */
export interface Ground {
  /** Flat at zero if unset. */
  terrain?: HeightField;
  /** Unset without models. */
  solids?: Solids;
}

/** The terrain's height in metres. Models do not count. */
export function heightAt({ terrain }: Ground, xM: number, yM: number): number {
  return terrain ? terrain.heightCm(xM * 100, yM * 100) / 100 : 0;
}

/** The venue's models, indexed for collisions. That is slow, and restoring the result is quick. */
export interface Solids {
  /** Of a Rapier world. */
  snapshot: Uint8Array;
  topM: number;
}

let loading: Promise<typeof Rapier> | undefined;

export function loadRapier(): Promise<typeof Rapier> {
  loading ??= import("@dimforge/rapier3d-compat").then(({ default: rapier }) => rapier.init().then(() => rapier));
  return loading;
}

/** For each model, nine numbers for each triangle, in metres on the stage. */
export async function solidsOf(models: Float32Array[]): Promise<Solids> {
  const rapier = await loadRapier();
  const world = new rapier.World({ x: 0, y: 0, z: 0 });
  let topM = -Infinity;
  for (const triangles of models) {
    if (triangles.length > 0) world.createCollider(meshOf(rapier, triangles));
    for (let at = 2; at < triangles.length; at += 3) topM = Math.max(topM, triangles[at]);
  }
  // Rays only find what a step has indexed.
  world.step();
  const snapshot = world.takeSnapshot();
  world.free();
  return { snapshot, topM };
}

/** Rapier is right-handed and the stage is not, so Rapier works in north, east, down: z changes sign on the way. */
export function meshOf(rapier: typeof Rapier, triangles: Float32Array): Rapier.ColliderDesc {
  const points = triangles.map((value, at) => (at % 3 === 2 ? -value : value));
  const corners = new Uint32Array(points.length / 3).map((_, at) => at);
  return rapier.ColliderDesc.trimesh(points, corners).setFriction(1);
}
