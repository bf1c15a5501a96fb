import { MathUtils, Matrix4, MeshStandardMaterial, Object3D, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { VenueModel } from "#contract/api/venue-schemas.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { addAerialPerspective } from "../sky/aerial-perspective.ts";
import type { Obstacle } from "../viewport/obstacles.ts";
import { AssetCache } from "./asset-cache.ts";
import { AssetError } from "./asset-error.ts";
import type { CollisionMesh } from "./collision-mesh.ts";
import { loadModelFile, type ModelFile } from "./model-file.ts";
import { free, materialsIn } from "./object-tree.ts";
import type { VenueHost } from "./venue-host.ts";

interface Loaded extends ModelFile {
  collision: CollisionMesh;
  /** One for each time that it is placed. They share its geometry and materials. */
  copies: Object3D[];
}

const from = new Vector3();
const to = new Vector3();

/** The venue's glTF models. At a bearing of 0 a file's axes are the scene's: +X east, +Y up, −Z north. */
export class Models implements Obstacle {
  readonly object = new Object3D();
  readonly cache: AssetCache<Loaded>;
  readonly #host: VenueHost;
  #models: VenueModel[] = [];
  #placed: { collision: CollisionMesh; modelFromScene: Matrix4 }[] = [];

  constructor(host: VenueHost) {
    this.#host = host;
    this.cache = new AssetCache({
      load: (id) => this.#load(id),
      free: ({ scene, copies }) => [scene, ...copies].forEach(free),
      onLoaded: () => this.#arrange(),
      report: host.report,
    });
  }

  show(models: VenueModel[]): void {
    this.#models = models;
    this.cache.keepOnly(models.map(({ assetId }) => assetId));
    this.#arrange();
  }

  firstHit(fromM: Vector3, toM: Vector3): number | undefined {
    let first: number | undefined;
    for (const { collision, modelFromScene } of this.#placed) {
      const hit = collision.firstHit(
        from.copy(fromM).applyMatrix4(modelFromScene),
        to.copy(toM).applyMatrix4(modelFromScene),
      );
      if (hit !== undefined) first = Math.min(hit, first ?? 1);
    }
    return first;
  }

  async #load(assetId: string): Promise<Loaded> {
    const file = await loadModelFile(this.#host.urlOf(assetId));
    for (const material of materialsIn(file.scene)) {
      if (material instanceof MeshStandardMaterial) addAerialPerspective(material, this.#host.sky);
    }
    const { CollisionMesh } = await import("./collision-mesh.ts");
    return { ...file, collision: await CollisionMesh.of(file.scene), copies: [] };
  }

  #arrange(): void {
    this.object.clear();
    this.#placed = [];
    for (const { assetId, positionCm, bearingDeg, scale } of this.#models) {
      const loaded = this.cache.get(assetId);
      if (!loaded) continue;
      if (loaded.hasLostTextures) this.#host.report(assetId, new AssetError("lostTextures"));
      const copy = loaded.copies.find(({ parent }) => !parent) ?? newCopyOf(loaded);
      inScene(positionCm, copy.position);
      copy.rotation.y = -MathUtils.degToRad(bearingDeg);
      copy.scale.setScalar(scale);
      copy.updateMatrix();
      this.object.add(copy);
      this.#placed.push({ collision: loaded.collision, modelFromScene: new Matrix4().copy(copy.matrix).invert() });
    }
    this.#host.onChange();
  }
}

function newCopyOf({ scene, copies }: Loaded): Object3D {
  const copy = new Object3D().add(clone(scene));
  // Nothing in it moves, and a town has thousands of parts.
  copy.traverse((object) => (object.matrixAutoUpdate = false));
  copies.push(copy);
  return copy;
}
