import { BufferGeometry, InstancedMesh, Material, Matrix4, type Mesh, type Object3D, Texture } from "three";

/** The objects of the layers that stage lighting falls on, and is hidden by. */
export const solidLayers = new WeakSet<Object3D>();

/** Gives back the GPU memory of an object and of all below it. */
export function free(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    if (object instanceof InstancedMesh) object.dispose();
    if ("geometry" in object && object.geometry instanceof BufferGeometry) object.geometry.dispose();
  });
  for (const material of materialsIn(root)) {
    for (const value of Object.values(material)) if (value instanceof Texture) freeTexture(value);
    material.dispose();
  }
}

export function freeTexture(texture: Texture): void {
  texture.dispose();
  if (texture.image instanceof ImageBitmap) texture.image.close();
}

/** The materials of an object and of all below it, each once. */
export function materialsIn(root: Object3D): Set<Material> {
  const materials = new Set<Material>();
  root.traverse((object) => {
    for (const material of [Object(object).material].flat()) if (material instanceof Material) materials.add(material);
  });
  return materials;
}

/** A new world matrix for each instance of a mesh. */
export function* matricesOf(mesh: Mesh): Generator<Matrix4> {
  if (mesh instanceof InstancedMesh) {
    for (let at = 0; at < mesh.count; at++) yield mesh.getMatrixAt(at, new Matrix4()).premultiply(mesh.matrixWorld);
  } else {
    yield mesh.matrixWorld.clone();
  }
}
