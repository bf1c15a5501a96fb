// This module is heavy: reach it with `import()`.

import type { Tile } from "3d-tiles-renderer/core";
import { ImplicitTilingPlugin } from "3d-tiles-renderer/core/plugins";
import { TilesRenderer } from "3d-tiles-renderer/three";
import { GLTFCesiumRTCExtension } from "3d-tiles-renderer/three/plugins";
import { Matrix4, type Object3D, type PerspectiveCamera, Vector3 } from "three";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { LatLon } from "#core/geo/web-mercator.ts";
import { AssetError } from "#scene/scenery/asset-error.ts";
import { CollisionMesh } from "#scene/scenery/collision-mesh.ts";
import { dracoLoader, gltfLoader } from "#scene/scenery/gltf-loader.ts";
import { dullMetal } from "#scene/scenery/model-file.ts";
import type { TimeOfDay } from "#scene/sky/daylight.ts";
import { type Download, download } from "./download.ts";
import { FlatEarth } from "./flat-earth.ts";
import { splitContents } from "./multiple-contents.ts";
import { RemoteFiles } from "./remote-files.ts";
import { tint } from "./tile-materials.ts";
import { type Whereabouts, whereaboutsOf } from "./tileset-place.ts";
import type { Trouble } from "./trouble.ts";

/** As many as a browser opens to one server. A request that it queued would pass for one that the server ignores. */
const MOST_DOWNLOADS = 6;
/** For a texture or a buffer in a file of its own, which three.js fetches without telling of its progress. */
const SIDE_FILE_TIMEOUT_MS = 30_000;
const NOWHERE: GeoPoint = { latitude: 0, longitude: 0, altitudeM: 0 };

/** Which tileset, and where on the Earth the stage is. */
export interface TilesetSite {
  url: string;
  isRemote: boolean;
  /** Without one, the tileset is only located. */
  anchor: GeoPoint | null;
  /** Null for EGM96 at the anchor. */
  geoidOffsetM: number | null;
  /** Asks the gateway, which keeps the EGM96 grid out of the page. */
  egm96At(place: LatLon): Promise<number>;
}

const [from, to] = [new Vector3(), new Vector3()];

/** One tileset at one place, for one camera. */
export class OpenTileset {
  /** Undefined until the tileset's own file has been read. */
  whereabouts: Whereabouts | undefined;
  /** The first since it was opened, or since `retryTiles`. */
  trouble: Trouble | undefined;
  readonly #isPlaced: boolean;
  readonly #failedTiles = new Set<Tile>();
  readonly #tiles: TilesRenderer;
  readonly #earth: FlatEarth;
  readonly #camera: PerspectiveCamera;
  readonly #collisionMeshes = new WeakMap<Object3D, CollisionMesh>();
  readonly #seen = { world: new Matrix4(), projection: new Matrix4(), heightPx: 0 };
  #timeOfDay: TimeOfDay = "night";
  #mustChoose = true;
  #hasChanged = true;
  #sideFileTimer: number | undefined;

  constructor(site: TilesetSite & { geoidOffsetM: number }, camera: PerspectiveCamera, hasCollision: boolean) {
    const tiles = new TilesRenderer(site.url);
    this.#tiles = tiles;
    this.#camera = camera;
    this.#earth = new FlatEarth(site.anchor ?? NOWHERE, site.geoidOffsetM);
    this.#isPlaced = !!site.anchor;
    tiles.downloadQueue.maxJobsPerOrigin = MOST_DOWNLOADS;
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
      fetchData: async (url: string, options: RequestInit) =>
        responseOf(await (remote?.download(url, options) ?? download(url, options))),
      dispose: () => remote?.dispose(),
    });
    tiles.registerPlugin({ processTileModel: (tile: Object3D) => this.#prepare(tile, hasCollision) });

    tiles.addEventListener("needs-update", () => (this.#mustChoose = true));
    tiles.addEventListener("tile-visibility-change", ({ scene, visible }) => {
      this.#hasChanged = true;
      if (visible && scene) tint(scene, this.#timeOfDay);
    });
    tiles.addEventListener(
      "load-root-tileset",
      ({ tileset }) => (this.whereabouts = whereaboutsOf(Object(tileset).root)),
    );
    tiles.addEventListener("load-error", ({ tile, error }) => {
      if (tile) this.#failedTiles.add(tile);
      this.#mustChoose = true;
      this.trouble ??= troubleOf(error, !tile);
    });
    tiles.manager.onStart = tiles.manager.onProgress = (_, loaded, total) => this.#watchSideFiles(loaded < total);
  }

  get object(): Object3D {
    return this.#tiles.group;
  }

  /** Whether tiles are still to come for the camera as the last `update` found it. */
  get isLoading(): boolean {
    if (!this.whereabouts) return !this.trouble;
    if (!this.#isPlaced) return false;
    return this.#mustChoose || this.#tiles.loadProgress < 1 || this.#tiles.processNodeQueue.running;
  }

  show(errorPx: number, timeOfDay: TimeOfDay): void {
    this.#tiles.errorTarget = errorPx;
    this.#timeOfDay = timeOfDay;
    tint(this.object, timeOfDay);
    this.#mustChoose = this.#hasChanged = true;
  }

  retryTiles(): void {
    // The library fetches a tile again only once it has left the cache.
    for (const tile of this.#failedTiles) this.#tiles.lruCache.remove(tile);
    this.#failedTiles.clear();
    this.trouble = undefined;
    this.#mustChoose = true;
  }

  /** Selects tiles if the camera has moved or one has loaded. Returns whether to render again. */
  update(heightPx: number): boolean {
    if (this.whereabouts && !this.#isPlaced) return false;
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
    const { manager } = this.#tiles;
    manager.onStart = manager.onProgress = () => {};
    clearTimeout(this.#sideFileTimer);
    this.#tiles.dispose();
  }

  async #prepare(tile: Object3D, hasCollision: boolean): Promise<void> {
    this.#earth.flatten(tile);
    dullMetal(tile);
    if (hasCollision) this.#collisionMeshes.set(tile, await CollisionMesh.of(tile));
  }

  #watchSideFiles(areAwaited: boolean): void {
    clearTimeout(this.#sideFileTimer);
    if (!areAwaited) return;
    this.#sideFileTimer = window.setTimeout(() => {
      this.trouble ??= { kind: "tilesTimedOut" };
      // A tile goes on without a texture that failed, so the retry must load it again.
      for (const tile of Object(this.#tiles).loadingTiles) this.#failedTiles.add(tile);
      this.#tiles.manager.abort();
    }, SIDE_FILE_TIMEOUT_MS);
  }
}

class DownloadError extends Error {
  override readonly name = "DownloadError";
  readonly download: Download;

  constructor(download: Download) {
    super("failure" in download ? download.failure : `HTTP ${download.status}`);
    this.download = download;
  }
}

/** The library's own error would have the status only in its text. */
function responseOf(download: Download): Response {
  if ("failure" in download || download.status >= 300) throw new DownloadError(download);
  return new Response(download.body);
}

function troubleOf(error: unknown, isRoot: boolean): Trouble {
  const kind = isRoot ? "unreadable" : "brokenTiles";
  if (error instanceof AssetError && error.reason === "basisTextures") return { kind: "basisTextures" };
  if (!(error instanceof DownloadError)) return { kind, httpStatus: Object(error).response?.status };
  if ("status" in error.download) return { kind, httpStatus: error.download.status };
  if (error.download.failure === "unreachable") return { kind: "unreachable" };
  return { kind: isRoot ? "timedOut" : "tilesTimedOut" };
}
