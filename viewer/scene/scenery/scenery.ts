import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Group, PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import type { Place, Venue, VenueAsset } from "#contract/api/venue-schemas.ts";
import type { Link } from "#session/link/link.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { DAYLIGHT } from "../sky/daylight.ts";
import { type Focus, Sky } from "../sky/sky.ts";
import type { SceneLayer, Viewport } from "../viewport/viewport.ts";
import { AssetError, explain } from "./asset-error.ts";
import { AssetMessages } from "./asset-messages.ts";
import { loadModelFile } from "./model-file.ts";
import type { VenueHost } from "./venue-host.ts";
import { VenueLayer } from "./venue-layer.ts";
import { VenueObstacles } from "./venue-obstacles.ts";

/** A point of interest or a seat, in the scene's frame. */
export interface ScenePlace {
  name: string;
  positionM: Vector3;
}

/** A second stage, such as the one that a video is filmed on. */
export interface OffscreenView {
  camera: PerspectiveCamera;
  renderer: WebGLRenderer;
  focus: Focus;
}

/** The scenery of a second stage. Its layers go before the swarm's. */
export interface OffscreenScenery {
  layers: SceneLayer[];
  /** Await it before each picture, once the camera is in place. What is broken is left out: it never rejects. */
  loaded(): Promise<void>;
  dispose(): void;
}

/** The venue as one station has it. */
export class Scenery {
  /** Undefined until first heard. */
  readonly stored: ReadonlySignal<Venue | undefined>;
  /** How far the picture is darkened behind each drone. OffscreenScenery can be bright at any hour. */
  readonly ledShade = computed(() => {
    const { timeOfDay = "night", models, groundImage, tileset } = this.stored.value ?? {};
    return models?.length || groundImage || tileset ? 1 : DAYLIGHT[timeOfDay].ledShade;
  });
  readonly obstacles = new VenueObstacles();
  readonly messages = new AssetMessages();
  readonly points = computed(() => this.stored.value?.points.map(scenePlaceOf) ?? []);
  readonly seats = computed(() => this.stored.value?.seats.map(scenePlaceOf) ?? []);
  /** The terrain's height at the stage's origin. Undefined if none is there. */
  readonly terrainAtOriginM = signal<number | undefined>();
  /** Counts up when the ground may have changed, for what is draped on it. */
  readonly groundChanges = signal(0);

  readonly venueLayer: VenueLayer;
  readonly #link: Link;
  readonly #otherScenery: ((view: OffscreenView) => OffscreenScenery)[] = [];

  constructor(link: Link, viewport: Viewport, sky: Sky) {
    this.#link = link;
    this.stored = link.venue;

    this.venueLayer = this.#createLayer({
      sky,
      report: (id, error) => (error ? this.reportFailure(id, id, error) : this.messages.set(id, undefined)),
      onChange: () => {
        this.terrainAtOriginM.value = this.venueLayer.ground.groundAtM(0, 0);
        this.groundChanges.value = this.groundChanges.peek() + 1;
        viewport.invalidate();
      },
    });
    this.obstacles.add(this.venueLayer.ground);
    this.obstacles.add(this.venueLayer.models);
    // The venue is heard anew with each connection, so what failed to load during an outage is tried again.
    effect(() => {
      const venue = this.stored.value;
      if (venue) untracked(() => this.venueLayer.show(venue));
    });
  }

  assetOf(assetId: string): VenueAsset | undefined {
    return this.stored.peek()?.assets.find(({ id }) => id === assetId);
  }

  /** A copy of the caller's own, to `free` when done. If it rejects, give the error to `reportFailure`. */
  async loadModel(assetId: string): Promise<Group> {
    return (await loadModelFile(this.#urlOf(assetId))).scene;
  }

  /** Says on the stage that an asset could not be loaded. `messages.set(key, undefined)` takes it back. */
  reportFailure(key: string, assetId: string, error: unknown): void {
    this.messages.set(key, { name: this.assetOf(assetId)?.filename ?? assetId, text: () => explain(error) });
  }

  /** Whatever `create` makes is part of every second stage's scenery. */
  addOffscreen(create: (view: OffscreenView) => OffscreenScenery): void {
    this.#otherScenery.push(create);
  }

  /** The sky, the ground, the light and all that stands in the venue now. Later changes do not reach it. */
  offscreenFor(view: OffscreenView): OffscreenScenery {
    const sky = new Sky(view.focus);
    const venueLayer = this.#createLayer({ sky, report() {}, onChange() {} });
    const venue = this.stored.peek();
    if (venue) venueLayer.show(venue);
    const others = this.#otherScenery.map((create) => create(view));
    const parts = [venueLayer, ...others];
    return {
      layers: [sky, venueLayer, ...others.flatMap(({ layers }) => layers)],
      loaded: async () => void (await Promise.all(parts.map((part) => part.loaded()))),
      dispose() {
        for (const part of parts) part.dispose();
      },
    };
  }

  #createLayer(host: Omit<VenueHost, "urlOf" | "heightsOf">): VenueLayer {
    const anywhere = { centreCm: { x: 0, y: 0 }, widthM: 1, bearingDeg: 0, lowM: 0, highM: 1 };
    return new VenueLayer({
      ...host,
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
