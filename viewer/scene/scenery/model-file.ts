import { type Group, LoadingManager, MeshPhysicalMaterial, MeshStandardMaterial, type Object3D } from "three";
import { AssetError } from "./asset-error.ts";
import { materialsIn } from "./object-tree.ts";

const MOST_METALNESS = 0.3;

export interface ModelFile {
  scene: Group;
  /** It is shown without them. */
  hasLostTextures: boolean;
}

export async function loadModelFile(url: string): Promise<ModelFile> {
  const { gltfLoader } = await import("./gltf-loader.ts");
  const manager = new LoadingManager();
  let hasLostTextures = false;
  manager.onError = () => (hasLostTextures = true);
  const { scene } = await gltfLoader(manager).loadAsync(url).catch(rethrowNamed);
  if (!scene?.getObjectByProperty("isMesh", true) && !scene?.getObjectByProperty("isPoints", true)) {
    throw new AssetError("empty");
  }
  // Remove lights: each one slows every lit pixel, and exporters disagree on their units.
  for (const light of scene.getObjectsByProperty("isLight", true)) light.layers.disableAll();
  dullMetal(scene);
  for (const material of materialsIn(scene)) {
    // Transmission makes three.js render the scene twice, and hides the drones behind the glass.
    if (material instanceof MeshPhysicalMaterial && material.transmission > 0) {
      const opacity = 1 - 0.7 * material.transmission;
      material.setValues({ opacity, transmission: 0, transparent: true, depthWrite: false });
    }
  }
  return { scene, hasLostTextures };
}

function rethrowNamed(error: unknown): never {
  // Three's loaders attach the response to the error.
  throw Object(error).response?.status === 404 ? new AssetError("missing") : error;
}

/** There is no environment map, so bare metal, which is glTF's default, would be black. */
export function dullMetal(root: Object3D): void {
  for (const material of materialsIn(root)) {
    if (material instanceof MeshStandardMaterial) material.metalness = Math.min(material.metalness, MOST_METALNESS);
  }
}
