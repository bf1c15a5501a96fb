import { type Color, type Material, MeshBasicMaterial, type Object3D, PointsMaterial } from "three";
import { materialsOf } from "#scene/scenery/free.ts";
import type { TimeOfDay } from "#scene/sky/daylight.ts";

/**
 * Photogrammetry tiles are unlit, with daylight baked into their textures, so they are tinted by the hour. Linear RGB.
 */
const TINTS: Record<TimeOfDay, { r: number; g: number; b: number }> = {
  night: { r: 0.035, g: 0.05, b: 0.1 },
  dusk: { r: 0.26, g: 0.19, b: 0.22 },
  day: { r: 1, g: 1, b: 1 },
};

const ownColors = new WeakMap<Material, Color>();

export function tint(tiles: Object3D, timeOfDay: TimeOfDay): void {
  const { r, g, b } = TINTS[timeOfDay];
  tiles.traverse((object) => {
    for (const material of materialsOf(object)) {
      if (!(material instanceof MeshBasicMaterial || material instanceof PointsMaterial)) continue;
      const own = ownColors.get(material) ?? material.color.clone();
      ownColors.set(material, own);
      material.color.setRGB(own.r * r, own.g * g, own.b * b);
    }
  });
}
