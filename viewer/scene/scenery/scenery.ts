import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Group, PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import type { ShowSummary } from "#client/index.ts";
import type { Place, Venue, VenueAsset } from "#contract/api/venue-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { Link } from "#session/link/link.ts";
import type { Session } from "#session/session.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { showAttribution } from "../maps/attribution.ts";
import { imageryOf } from "../maps/map-layer.ts";
import { DAYLIGHT } from "../sky/daylight.ts";
import { type Focus, Sky } from "../sky/sky.ts";
import { SceneryObstacles } from "../viewport/obstacles.ts";
import type { SceneLayer, Viewport } from "../viewport/viewport.ts";
import { AssetError, type AssetMessage, AssetMessages, explain } from "./asset-error.ts";
import { loadModelFile } from "./model-file.ts";
import type { VenueHost } from "./venue-host.ts";
import { VenueLayer } from "./venue-layer.ts";

/** A point of interest or a seat, in the scene's frame. */
export interface ScenePlace {
  name: string;
  positionM: Vector3;
}

/** A second viewport, such as the one that renders a video. */
export interface OffscreenView {
  camera: PerspectiveCamera;
  renderer: WebGLRenderer;
  focus: Focus;
}

/** What a video's next frame is of. */
export interface FilmedMoment {
  show: ShowSummary;
  timeS: number;
}

/** A copy of the scenery for an offscreen view. Its layers go before the swarm's. */
export interface OffscreenScenery {
  layers: SceneLayer[];
  /** Await it before each frame, once the camera is in place. It never rejects: broken assets are left out. */
  loaded(moment: FilmedMoment | undefined): Promise<void>;
  /** What the picture lacks after `loaded`, and why. */
  missing(): AssetMessage[];
  dispose(): void;
}

/** The site's models and ground in the live scene, with its places and obstacles. */
export class Scenery {
  /** Undefined until first received. */
  readonly stored: ReadonlySignal<Venue | undefined>;
  /** How much the background is darkened behind each drone. Scenery can be bright at any hour. */
  readonly ledShade = computed(() => {
    const { timeOfDay = "night", models, groundImage, tileset, seats } = this.stored.value ?? {};
    return models?.length ||
      seats?.some(({ backdrop }) => backdrop) ||
      groundImage ||
      tileset ||
      imageryOf(this.stored.value).length
      ? 1
      : DAYLIGHT[timeOfDay].ledShade;
  });
  /** Whether anything of it stands on the stage. */
  readonly isEmpty = computed(() => {
    const { models, groundImage, terrain, tileset, points } = this.stored.value ?? {};
    return !(
      models?.length ||
      groundImage ||
      terrain ||
      tileset ||
      points?.length ||
      imageryOf(this.stored.value).length
    );
  });
  readonly obstacles = new SceneryObstacles();
  readonly messages = new AssetMessages();
  /** The tileset is still being fetched for the first time. */
  readonly isLoading = signal(false);
  readonly points = computed(() => this.stored.value?.points.map(scenePlaceOf) ?? []);
  readonly seats = computed(() => this.stored.value?.seats.map(scenePlaceOf) ?? []);
  /** The terrain's height at the stage's origin. Undefined if none is there. */
  readonly terrainAtOriginM = signal<number | undefined>();
  /** Counts up when the ground may have changed, for what is draped on it. */
  readonly groundChanges = signal(0);

  readonly venueLayer: VenueLayer;
  readonly #link: Link;
  readonly #anchor: ReadonlySignal<GeoPoint | null | undefined>;
  readonly #otherScenery: ((view: OffscreenView, sky: Sky) => OffscreenScenery)[] = [];

  constructor({ link, picture }: Session, viewport: Viewport, sky: Sky) {
    this.#link = link;
    this.#anchor = picture.anchor;
    this.stored = link.venue;
    showAttribution(link, viewport);

    this.venueLayer = this.#createLayer({
      sky,
      heightPx: () => viewport.size.peek().height,
      say: (key, message) => this.messages.set(key, message),
      report: (id, error) => (error ? this.reportFailure(id, id, error) : this.messages.set(id, undefined)),
      onChange: () => {
        this.terrainAtOriginM.value = this.venueLayer.ground.groundAtM(0, 0);
        this.groundChanges.value = this.groundChanges.peek() + 1;
        viewport.invalidate();
      },
    });
    this.obstacles.add(this.venueLayer.ground, this.venueLayer.models);
    // The venue is sent again on each connection, so assets that failed during an outage are retried.
    effect(() => {
      const venue = this.stored.value;
      if (venue) untracked(() => this.venueLayer.show(venue));
    });
  }

  assetOf(assetId: string): VenueAsset | undefined {
    return this.stored.peek()?.assets.find(({ id }) => id === assetId);
  }

  /** Loads a new copy, which the caller must `free`. If it rejects, give the error to `reportFailure`. */
  async loadModel(assetId: string): Promise<Group> {
    return (await loadModelFile(this.#urlOf(assetId))).scene;
  }

  /** Shows a notice that an asset could not be loaded. `messages.set(key, undefined)` removes it. */
  reportFailure(key: string, assetId: string, error: unknown): void {
    this.messages.set(key, this.#messageOf(assetId, error));
  }

  /** Adds what `create` returns to every offscreen view's scenery. */
  addOffscreen(create: (view: OffscreenView, sky: Sky) => OffscreenScenery): void {
    this.#otherScenery.push(create);
  }

  /** A snapshot of the sky and the scenery. Later changes do not affect it. */
  offscreenFor(view: OffscreenView): OffscreenScenery {
    const sky = new Sky(view.focus);
    const failures = new AssetMessages();
    const report = (id: string, error?: unknown): void => {
      const isDrawn = !error || (error instanceof AssetError && error.reason === "lostTextures");
      failures.set(id, isDrawn ? undefined : this.#messageOf(id, error));
    };
    const venueLayer = this.#createLayer({
      sky,
      report,
      heightPx: () => view.renderer.domElement.height,
      say: (key, message) => failures.set(key, message),
      onChange() {},
    });
    const venue = this.stored.peek();
    if (venue) venueLayer.show(venue);
    const others = this.#otherScenery.map((create) => create(view, sky));
    const parts = [venueLayer, ...others];
    return {
      layers: [sky, venueLayer, ...others.flatMap(({ layers }) => layers)],
      loaded: async (moment) => void (await Promise.all(parts.map((part) => part.loaded(moment)))),
      missing: () => [...failures.all.peek(), ...others.flatMap((other) => other.missing())],
      dispose() {
        for (const part of parts) part.dispose();
      },
    };
  }

  #messageOf(assetId: string, error: unknown): AssetMessage {
    return { name: this.assetOf(assetId)?.filename ?? assetId, text: () => explain(error) };
  }

  #createLayer(host: Omit<VenueHost, "urlOf" | "heightsOf" | "tileUrlOf" | "anchor">): VenueLayer {
    const anywhere = { centreCm: { x: 0, y: 0 }, widthM: 1, bearingDeg: 0, lowM: 0, highM: 1 };
    return new VenueLayer({
      ...host,
      anchor: () => this.#anchor.peek(),
      tileUrlOf: (map, tile) => this.#link.stage.mapTileUrl(map, tile),
      urlOf: (assetId) => this.#urlOf(assetId),
      heightsOf: async (assetId) => (await this.#link.stage.getHeightField({ ...anywhere, assetId })).map,
    });
  }

  #urlOf(assetId: string): string {
    const asset = this.assetOf(assetId);
    if (!asset) throw new AssetError("missing");
    return this.#link.stage.assetUrl(asset);
  }
}

function scenePlaceOf({ name, positionCm }: Place): ScenePlace {
  return { name, positionM: inScene(positionCm) };
}
