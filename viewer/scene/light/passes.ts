import { Light, Material, Mesh, type Object3D, ShaderMaterial } from "three";
import type { LightRole } from "./light-material.ts";

/** The three.js layer that each pass draws. Every object stays on layer 0 too, for insets and ray casts. */
export const LAYER = { base: 1, solid: 2, light: 3, mirror: 4, overlay: 5 };

const maskOf = (...layers: number[]): number => layers.reduce((mask, layer) => mask | (1 << layer), 1);

const MASKS = {
  emitter: maskOf(LAYER.light, LAYER.mirror),
  led: maskOf(LAYER.light, LAYER.mirror, LAYER.overlay),
  water: maskOf(LAYER.base, LAYER.light),
  solid: maskOf(LAYER.base, LAYER.solid),
  mark: maskOf(LAYER.overlay),
  lamp: maskOf(LAYER.base, LAYER.overlay),
  other: maskOf(LAYER.base),
};

/** Puts each visible object on the layers of the passes that draw it, and adds those that are water to `waters`. */
export function assignPasses(object: Object3D, waters: Object3D[], isCrews = false): void {
  if (!object.visible) return;
  const role = roleOf(object, isCrews);
  object.layers.mask = MASKS[role];
  if (role === "water") waters.push(object);
  for (const child of object.children) assignPasses(child, waters, isCrews || object.userData.isCrews === true);
}

function roleOf(object: Object3D, isCrews: boolean): keyof typeof MASKS {
  if (object instanceof Light) return "lamp";
  const given: unknown = "material" in object && object.material;
  const material: unknown = Array.isArray(given) ? given[0] : given;
  if (!(material instanceof Material)) return "other";
  const role: LightRole | undefined = material.userData.light;
  if (role) return role;
  if (material.transparent) return isCrews ? "mark" : "other";
  // A shader of our own may move its vertices, so no other can stand in for it.
  if (material instanceof ShaderMaterial) return "other";
  return object instanceof Mesh && material.depthWrite && !material.alphaTest ? "solid" : "other";
}
