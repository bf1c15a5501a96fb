import { MathUtils, Matrix4, MeshStandardMaterial, Object3D, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { VenueModel } from "#contract/api/venue-schemas.ts";
import { inOpenAir } from "../scenery/open-air.ts";
import { sceneFromStage } from "../stage/scene-frame.ts";
import { AssetError } from "./asset-error.ts";
import type { Site } from "./dressing.ts";
import { free, materialsOf } from "./free.ts";
import { loadModelFile, type ModelFile } from "./model-file.ts";
import { Shelf } from "./shelf.ts";
import type { Solid } from "./solid.ts";
import type { Obstacle } from "./venue-obstacles.ts";

interface Loaded extends ModelFile {
  solid: Solid;
  /** One for each time that it is placed. They share its geometry and materials. */
  copies: Object3D[];
}

const from = new Vector3();
const to = new Vector3();

/** The venue's glTF models. At a bearing of 0 a file's axes are the scene's: +X east, +Y up, −Z north. */
export class Models implements Obstacle {
  readonly object = new Object3D();
  readonly shelf: Shelf<Loaded>;
  readonly #site: Site;
  #models: VenueModel[] = [];
  #placed: { solid: Solid; modelFromScene: Matrix4 }[] = [];

  constructor(site: Site) {
    this.#site = site;
    this.shelf = new Shelf({
      load: (id) => this.#load(id),
      free: ({ scene, copies }) => [scene, ...copies].forEach(free),
      onLoaded: () => this.#arrange(),
      report: site.report,
    });
  }

  show(models: VenueModel[]): void {
    this.#models = models;
    this.shelf.keepOnly(models.map(({ assetId }) => assetId));
    this.#arrange();
  }

  firstHit(fromM: Vector3, toM: Vector3): number | undefined {
    let first: number | undefined;
    for (const { solid, modelFromScene } of this.#placed) {
      const hit = solid.firstHit(
        from.copy(fromM).applyMatrix4(modelFromScene),
        to.copy(toM).applyMatrix4(modelFromScene),
      );
      if (hit !== undefined) first = Math.min(hit, first ?? 1);
    }
    return first;
  }

  async #load(assetId: string): Promise<Loaded> {
    const file = await loadModelFile(this.#site.urlOf(assetId));
    file.scene.traverse((object) => {
      for (const material of materialsOf(object)) {
        if (material instanceof MeshStandardMaterial) inOpenAir(material, this.#site.sky);
      }
    });
    const { Solid } = await import("./solid.ts");
    return { ...file, solid: await Solid.of(file.scene), copies: [] };
  }

  #arrange(): void {
    this.object.clear();
    this.#placed = [];
    for (const { assetId, positionCm, bearingDeg, scale } of this.#models) {
      const loaded = this.shelf.get(assetId);
      if (!loaded) continue;
      if (loaded.hasLostTextures) this.#site.report(assetId, new AssetError("lostTextures"));
      const copy = loaded.copies.find(({ parent }) => !parent) ?? newCopyOf(loaded);
      sceneFromStage(positionCm.x, positionCm.y, positionCm.z, copy.position);
      copy.rotation.y = -MathUtils.degToRad(bearingDeg);
      copy.scale.setScalar(scale);
      copy.updateMatrix();
      this.object.add(copy);
      this.#placed.push({ solid: loaded.solid, modelFromScene: new Matrix4().copy(copy.matrix).invert() });
    }
    this.#site.onChange();
  }
}

function newCopyOf({ scene, copies }: Loaded): Object3D {
  const copy = new Object3D().add(clone(scene));
  // Nothing in it moves, and a town has thousands of parts.
  copy.traverse((object) => (object.matrixAutoUpdate = false));
  copies.push(copy);
  return copy;
}
