import { Color, type Material, MeshBasicMaterial, type Object3D, PointsMaterial } from "three";
import { materialsIn } from "#scene/scenery/object-tree.ts";
import type { TimeOfDay } from "#scene/sky/daylight.ts";

/**
 * Photogrammetry tiles are unlit, with daylight baked into their textures, so they are tinted by the hour. Linear RGB.
 */
const TINTS: Record<TimeOfDay, Color> = {
  night: new Color(0.035, 0.05, 0.1),
  dusk: new Color(0.26, 0.19, 0.22),
  day: new Color(1, 1, 1),
};

const ownColors = new WeakMap<Material, Color>();

export function tint(tiles: Object3D, timeOfDay: TimeOfDay): void {
  for (const material of materialsIn(tiles)) {
    if (!(material instanceof MeshBasicMaterial || material instanceof PointsMaterial)) continue;
    const own = ownColors.get(material) ?? material.color.clone();
    ownColors.set(material, own);
    material.color.copy(own).multiply(TINTS[timeOfDay]);
  }
}
