import type { LoadingManager } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** Its decoder is served with the page, and fetched when first needed. The smaller one for glTF reads no point clouds. */
export const dracoLoader = new DRACOLoader().setWorkerLimit(2);

/** A loader that reads Draco and meshopt. This module is heavy: reach it with `import()`. */
export function gltfLoader(manager?: LoadingManager): GLTFLoader {
  return new GLTFLoader(manager).setDRACOLoader(dracoLoader).setMeshoptDecoder(MeshoptDecoder);
}
