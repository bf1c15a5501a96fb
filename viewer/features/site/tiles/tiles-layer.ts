import { Object3D, type PerspectiveCamera, type Vector3 } from "three";
import type { TimeOfDay } from "#scene/sky/daylight.ts";
import type { Obstacle } from "#scene/viewport/obstacles.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import type { OpenTileset, TilesetSite, Trouble } from "./open-tileset.ts";

const RETRY_MS = 15_000;
/** A video goes on without the tiles that take longer. */
const LOAD_TIMEOUT_MS = 30_000;
const POLL_MS = 10;

/** What the layer needs from its viewport. */
interface TilesView {
  camera: PerspectiveCamera;
  heightPx(): number;
  /** Whether `firstHit` is wanted, which costs time for each tile. */
  hasCollision: boolean;
  report(trouble?: Trouble): void;
}

export interface ShownTileset {
  site: TilesetSite;
  errorPx: number;
  timeOfDay: TimeOfDay;
}

/** Draws the venue's tileset in one viewport. The library is loaded at first use. */
export class TilesLayer implements SceneLayer, Obstacle {
  readonly object = new Object3D();
  readonly #view: TilesView;
  #shown: ShownTileset | undefined;
  #open: OpenTileset | undefined;
  /** Identifies the current attempt, so that late results of an earlier one are ignored. */
  #attempt: { isImporting: boolean; hasLostTiles: boolean; retry?: number } | undefined;
  #hasClosed = false;
  #hasTimedOut = false;

  constructor(view: TilesView) {
    this.#view = view;
  }

  /** Tiles that could not be loaded are tried again. */
  show(shown: ShownTileset | undefined): void {
    const isSameSite = JSON.stringify(shown?.site) === JSON.stringify(this.#shown?.site);
    this.#shown = shown;
    if (!isSameSite) this.#view.report();
    if (!isSameSite || this.#attempt?.hasLostTiles) void this.#reopen();
    else if (shown) this.#open?.show(shown.errorPx, shown.timeOfDay);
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
      this.#view.report({ kind: "unreadable" });
      return true;
    }
  }

  firstHit(fromM: Vector3, toM: Vector3): number | undefined {
    return this.#open?.firstHit(fromM, toM);
  }

  /** Resolves when the tiles that the camera needs are there. */
  async loaded(): Promise<void> {
    const untilMs = performance.now() + LOAD_TIMEOUT_MS;
    while (!this.#hasTimedOut) {
      this.update();
      if (!this.#attempt?.isImporting && !this.#open?.isLoading) return;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      this.#hasTimedOut = performance.now() >= untilMs;
    }
  }

  async #reopen(): Promise<void> {
    this.#close();
    if (!this.#shown) return;
    this.#attempt = { isImporting: true, hasLostTiles: false };
    const attempt = this.#attempt;
    const report = (trouble?: Trouble): void => {
      if (attempt !== this.#attempt) return;
      this.#view.report(trouble);
      attempt.hasLostTiles = trouble?.kind === "brokenTiles" || trouble?.kind === "unreachable";
      if (this.#open?.state !== "open") attempt.retry ??= window.setTimeout(() => this.#reopen(), RETRY_MS);
    };
    try {
      const { OpenTileset } = await import("./open-tileset.ts");
      if (attempt !== this.#attempt) return;
      const { site, errorPx, timeOfDay } = this.#shown;
      this.#open = new OpenTileset(site, this.#view.camera, report, this.#view.hasCollision);
      this.#open.show(errorPx, timeOfDay);
      this.object.add(this.#open.object);
    } catch (error) {
      console.warn(error);
      report({ kind: "unreadable" });
    }
    attempt.isImporting = false;
  }

  #close(): void {
    const open = this.#open;
    clearTimeout(this.#attempt?.retry);
    this.#open = this.#attempt = undefined;
    this.#hasClosed = open !== undefined;
    this.object.clear();
    open?.dispose();
  }
}
