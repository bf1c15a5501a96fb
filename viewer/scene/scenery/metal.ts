import { MeshStandardMaterial, type Object3D } from "three";
import { materialsOf } from "./free.ts";

const MOST_METALNESS = 0.3;

/** There is no environment map, so bare metal, which is glTF's default, would be black. */
export function dullMetal(root: Object3D): void {
  root.traverse((object) => {
    for (const material of materialsOf(object)) {
      if (material instanceof MeshStandardMaterial) material.metalness = Math.min(material.metalness, MOST_METALNESS);
    }
  });
}
