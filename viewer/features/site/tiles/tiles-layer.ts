import { Object3D, type PerspectiveCamera, type Vector3 } from "three";
import { solidLayers } from "#scene/scenery/object-tree.ts";
import type { TimeOfDay } from "#scene/sky/daylight.ts";
import type { Obstacle } from "#scene/viewport/obstacles.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import type { OpenTileset, TilesetSite } from "./open-tileset.ts";
import type { Whereabouts } from "./tileset-place.ts";
import type { Trouble } from "./trouble.ts";

/** The longest that `loaded` waits for one picture's tiles. */
const LOAD_TIMEOUT_MS = 30_000;
const POLL_MS = 10;

/** What the layer needs from its viewport. */
interface TilesView {
  camera: PerspectiveCamera;
  heightPx(): number;
  /** Whether `firstHit` is wanted, which costs time for each tile. */
  hasCollision: boolean;
}

export interface ShownTileset {
  site: TilesetSite;
  errorPx: number;
  timeOfDay: TimeOfDay;
}

/** Draws the venue's tileset in one viewport. The library is loaded at first use. */
export class TilesLayer implements SceneLayer, Obstacle {
  readonly object = new Object3D();
  readonly isForAudience = true;
  readonly #view: TilesView;
  #shown: ShownTileset | undefined;
  #open: OpenTileset | undefined;
  /** Identifies the attempt that is waiting for the library, so that an earlier one is dropped. */
  #importing: symbol | undefined;
  /** A trouble that the open tileset does not know of. */
  #ownTrouble: Trouble | undefined;
  #hasClosed = false;

  constructor(view: TilesView) {
    this.#view = view;
    solidLayers.add(this.object);
  }

  /** Whether tiles are still to come for the camera as the last `update` found it. */
  get isLoading(): boolean {
    return !!this.#importing || !!this.#open?.isLoading;
  }

  get trouble(): Trouble | undefined {
    return this.#open?.trouble ?? this.#ownTrouble;
  }

  /** Undefined until the tileset's own file has been read. */
  get whereabouts(): Whereabouts | undefined {
    return this.#open?.whereabouts;
  }

  /** Tiles that could not be loaded are tried again. */
  show(shown: ShownTileset | undefined): void {
    const isSameSite = JSON.stringify(shown?.site) === JSON.stringify(this.#shown?.site);
    this.#shown = shown;
    if (!isSameSite) return void this.#reopen();
    if (shown) this.#open?.show(shown.errorPx, shown.timeOfDay);
    if (this.trouble) this.retry();
  }

  /** Fetches again what failed. Tiles that are drawn stay. */
  retry(): void {
    if (this.#open?.whereabouts) this.#open.retryTiles();
    else void this.#reopen();
  }

  update(): boolean {
    const hasClosed = this.#hasClosed;
    this.#hasClosed = false;
    try {
      return this.#open?.update(this.#view.heightPx()) || hasClosed;
    } catch (error) {
      // A malformed tile is found only when the camera comes near, and must not stop the render loop.
      this.#close();
      console.warn(error);
      this.#ownTrouble = { kind: "malformed" };
      return true;
    }
  }

  firstHit(fromM: Vector3, toM: Vector3): number | undefined {
    return this.#open?.firstHit(fromM, toM);
  }

  /** Resolves when the tiles that the camera needs are there, or there is a `trouble` that waiting will not mend. */
  async loaded(): Promise<void> {
    const untilMs = performance.now() + LOAD_TIMEOUT_MS;
    for (;;) {
      this.update();
      if (!this.isLoading || this.#ownTrouble || this.trouble?.kind === "tilesTimedOut") return;
      if (performance.now() >= untilMs) this.#ownTrouble = { kind: "tooSlow" };
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  async #reopen(): Promise<void> {
    this.#close();
    if (!this.#shown) return;
    const attempt = Symbol();
    this.#importing = attempt;
    try {
      const { site } = this.#shown;
      const { OpenTileset } = await import("./open-tileset.ts");
      const geoidOffsetM = site.geoidOffsetM ?? (site.anchor ? await site.egm96At(site.anchor) : 0);
      if (attempt !== this.#importing) return;
      const { errorPx, timeOfDay } = this.#shown;
      this.#open = new OpenTileset({ ...site, geoidOffsetM }, this.#view.camera, this.#view.hasCollision);
      this.#open.show(errorPx, timeOfDay);
      this.object.add(this.#open.object);
    } catch (error) {
      console.warn(error);
      if (attempt === this.#importing) this.#ownTrouble = { kind: "unreadable" };
    } finally {
      if (attempt === this.#importing) this.#importing = undefined;
    }
  }

  #close(): void {
    const open = this.#open;
    this.#open = this.#importing = this.#ownTrouble = undefined;
    this.#hasClosed = open !== undefined;
    this.object.clear();
    open?.dispose();
  }
}
