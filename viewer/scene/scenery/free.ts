import { BufferGeometry, InstancedMesh, Material, type Object3D, Texture } from "three";

/** Gives back the GPU memory of an object and of all below it. */
export function free(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    if (object instanceof InstancedMesh) object.dispose();
    if ("geometry" in object && object.geometry instanceof BufferGeometry) object.geometry.dispose();
    for (const material of materialsOf(object)) {
      for (const value of Object.values(material)) if (value instanceof Texture) freeTexture(value);
      material.dispose();
    }
  });
}

export function freeTexture(texture: Texture): void {
  texture.dispose();
  if (texture.image instanceof ImageBitmap) texture.image.close();
}

export function materialsOf(object: Object3D): Material[] {
  return "material" in object ? [object.material].flat().filter((material) => material instanceof Material) : [];
}
