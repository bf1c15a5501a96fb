// This module is heavy: reach it with `import()`.

import { ImplicitTilingPlugin } from "3d-tiles-renderer/core/plugins";
import { TilesRenderer } from "3d-tiles-renderer/three";
import { GLTFCesiumRTCExtension } from "3d-tiles-renderer/three/plugins";
import { Matrix4, type Object3D, type PerspectiveCamera, Sphere, Vector3 } from "three";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { AssetError } from "#scene/scenery/asset-error.ts";
import { CollisionMesh } from "#scene/scenery/collision-mesh.ts";
import { dracoLoader, gltfLoader } from "#scene/scenery/gltf-loader.ts";
import { dullMetal } from "#scene/scenery/model-file.ts";
import type { TimeOfDay } from "#scene/sky/daylight.ts";
import { FlatEarth } from "./flat-earth.ts";
import { splitContents } from "./multiple-contents.ts";
import { RemoteFiles, UnreachableError } from "./remote-files.ts";
import { tint } from "./tile-materials.ts";

/** A tileset that begins further from the anchor than this is a mistake. */
const FAR_M = 20_000;
/** No bounding volume on the surface is centred this near the Earth's core, unless it is as large as a continent. */
const CORE_RADIUS_M = 1_000_000;

/** Which tileset, and where on the Earth the stage is. */
export interface TilesetSite {
  url: string;
  isRemote: boolean;
  anchor: GeoPoint;
  geoidOffsetM: number;
}

export type Trouble =
  | { kind: "unreachable" | "notOnEarth" | "basisTextures" }
  | { kind: "unreadable" | "brokenTiles"; httpStatus?: number | undefined }
  | { kind: "far"; distanceKm: number };

const [from, to] = [new Vector3(), new Vector3()];

/** One tileset at one place, for one camera. */
export class OpenTileset {
  /** Whether it has been found, and so has or will have tiles. */
  state: "opening" | "open" | "failed" = "opening";
  readonly #tiles: TilesRenderer;
  readonly #earth: FlatEarth;
  readonly #camera: PerspectiveCamera;
  readonly #collisionMeshes = new WeakMap<Object3D, CollisionMesh>();
  readonly #seen = { world: new Matrix4(), projection: new Matrix4(), heightPx: 0 };
  #timeOfDay: TimeOfDay = "night";
  #mustChoose = true;
  #hasChanged = true;

  /** `report` is called with no argument once the tileset has opened without trouble. */
  constructor(
    site: TilesetSite,
    camera: PerspectiveCamera,
    report: (trouble?: Trouble) => void,
    hasCollision: boolean,
  ) {
    const tiles = new TilesRenderer(site.url);
    this.#tiles = tiles;
    this.#camera = camera;
    this.#earth = new FlatEarth(site.anchor, site.geoidOffsetM);
    tiles.group.applyMatrix4(this.#earth.sceneFromEcef);
    tiles.group.updateMatrixWorld(true);
    tiles.setCamera(camera);
    tiles.manager.addHandler(
      /\.(gltf|glb)$/,
      gltfLoader(tiles.manager).register(() => new GLTFCesiumRTCExtension()),
    );
    tiles.manager.addHandler(/\.drc$/, dracoLoader);
    tiles.registerPlugin({ preprocessNode: splitContents });
    tiles.registerPlugin(new ImplicitTilingPlugin());
    const remote = site.isRemote ? new RemoteFiles(site.url) : undefined;
    tiles.registerPlugin({
      fetchData: (url: string, options: RequestInit) =>
        (remote?.fetchData(url, options) ?? fetch(url, options)).then(rejectUnlessOk),
      dispose: () => remote?.dispose(),
    });
    tiles.registerPlugin({ processTileModel: (tile: Object3D) => this.#prepare(tile, hasCollision) });

    tiles.addEventListener("needs-update", () => (this.#mustChoose = true));
    tiles.addEventListener("tile-visibility-change", ({ scene, visible }) => {
      this.#hasChanged = true;
      if (visible && scene) tint(scene, this.#timeOfDay);
    });
    tiles.addEventListener("load-root-tileset", () => {
      this.state = "open";
      report(this.#misplacement());
    });
    tiles.addEventListener("load-error", ({ tile, error }) => {
      if (!tile) this.state = "failed";
      this.#mustChoose = true;
      report(troubleOf(error, tile ? "brokenTiles" : "unreadable"));
    });
  }

  get object(): Object3D {
    return this.#tiles.group;
  }

  /** Whether tiles are still to come for the camera as the last `update` found it. */
  get isLoading(): boolean {
    if (this.state !== "open") return this.state === "opening";
    return this.#mustChoose || this.#tiles.loadProgress < 1 || this.#tiles.processNodeQueue.running;
  }

  show(errorPx: number, timeOfDay: TimeOfDay): void {
    this.#tiles.errorTarget = errorPx;
    this.#timeOfDay = timeOfDay;
    tint(this.object, timeOfDay);
    this.#mustChoose = this.#hasChanged = true;
  }

  /** Selects tiles if the camera has moved or one has loaded. Returns whether to render again. */
  update(heightPx: number): boolean {
    const camera = this.#camera;
    const seen = this.#seen;
    camera.updateMatrixWorld();
    const isStill = seen.world.equals(camera.matrixWorld) && seen.projection.equals(camera.projectionMatrix);
    if (this.#mustChoose || !isStill || seen.heightPx !== heightPx) {
      this.#mustChoose = false;
      seen.world.copy(camera.matrixWorld);
      seen.projection.copy(camera.projectionMatrix);
      seen.heightPx = heightPx;
      this.#tiles.setResolution(camera, heightPx * camera.aspect, heightPx);
      this.#tiles.update();
    }
    const hasChanged = this.#hasChanged;
    this.#hasChanged = false;
    return hasChanged;
  }

  /** Among the tiles that are in use, also those just out of view. */
  firstHit(fromM: Vector3, toM: Vector3): number | undefined {
    const ecefFromScene = this.#tiles.group.matrixWorldInverse;
    from.copy(fromM).applyMatrix4(ecefFromScene);
    to.copy(toM).applyMatrix4(ecefFromScene);
    let first: number | undefined;
    for (const tile of this.#tiles.activeTiles) {
      const hit = this.#collisionMeshes.get(Object(tile).engineData.scene)?.firstHit(from, to);
      if (hit !== undefined) first = Math.min(hit, first ?? 1);
    }
    return first;
  }

  dispose(): void {
    this.#tiles.dispose();
  }

  async #prepare(tile: Object3D, hasCollision: boolean): Promise<void> {
    this.#earth.flatten(tile);
    dullMetal(tile);
    if (hasCollision) this.#collisionMeshes.set(tile, await CollisionMesh.of(tile));
  }

  #misplacement(): Trouble | undefined {
    const bounds = new Sphere();
    this.#tiles.getBoundingSphere(bounds);
    const distanceM = bounds.distanceToPoint(this.#earth.anchorEcefM);
    if (distanceM < FAR_M) return undefined;
    return bounds.center.length() < CORE_RADIUS_M
      ? { kind: "notOnEarth" }
      : { kind: "far", distanceKm: distanceM / 1000 };
  }
}

function troubleOf(error: unknown, kind: "unreadable" | "brokenTiles"): Trouble {
  if (error instanceof UnreachableError) return { kind: "unreachable" };
  if (error instanceof AssetError && error.reason === "basisTextures") return { kind: "basisTextures" };
  return { kind, httpStatus: Object(error).response?.status };
}

/** The library's own error has the status only in its text. */
function rejectUnlessOk(response: Response): Response {
  if (response.ok) return response;
  throw Object.assign(new Error(`${response.url} answered ${response.status}.`), { response });
}
