import type { LoadingManager } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { AssetError } from "./asset-error.ts";

/** Its decoder is served with the page, and fetched when first needed. The smaller one for glTF reads no point clouds. */
export const dracoLoader = new DRACOLoader().setWorkerLimit(2);

/** A loader that reads Draco and meshopt. This module is heavy: reach it with `import()`. */
export function gltfLoader(manager?: LoadingManager): GLTFLoader {
  return new GLTFLoader(manager)
    .setDRACOLoader(dracoLoader)
    .setMeshoptDecoder(MeshoptDecoder)
    .register(refuseBasisTextures);
}

function refuseBasisTextures({ json }: GLTFParser): GLTFLoaderPlugin {
  const needsThem = json.extensionsRequired?.includes("KHR_texture_basisu");
  return {
    name: "REFUSE_BASIS_TEXTURES",
    beforeRoot: () => (needsThem ? Promise.reject(new AssetError("basisTextures")) : null),
  };
}
