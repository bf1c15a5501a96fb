import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Group, PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import type { Place, Venue, VenueAsset } from "#contract/api/venue-schemas.ts";
import type { Link } from "../link/link.ts";
import { DAYLIGHT } from "../scenery/daylight.ts";
import { type Focus, Sky } from "../scenery/sky.ts";
import { perStation } from "../shell/per-station.ts";
import { inScene } from "../stage/scene-frame.ts";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { AssetError, explain } from "./asset-error.ts";
import { AssetMessages } from "./asset-messages.ts";
import { Dressing, type Site } from "./dressing.ts";
import { loadModelFile } from "./model-file.ts";
import { VenueObstacles } from "./venue-obstacles.ts";

/** A point of interest or a seat, in the scene's frame. */
export interface ScenePlace {
  name: string;
  positionM: Vector3;
}

/** A second stage, such as the one that a video is filmed on. */
export interface OtherStage {
  camera: PerspectiveCamera;
  renderer: WebGLRenderer;
  focus: Focus;
}

/** The scenery of a second stage. Its layers go before the swarm's. */
export interface Scenery {
  layers: StageLayer[];
  /** Await it before each picture, once the camera is in place. What is broken is left out: it never rejects. */
  loaded(): Promise<void>;
  dispose(): void;
}

/** The venue as one station has it. */
export class VenueState {
  /** Undefined until first heard. */
  readonly stored: ReadonlySignal<Venue | undefined>;
  /** How far the picture is darkened behind each drone. Scenery can be bright at any hour. */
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
  readonly sky: Sky;
  readonly dressing: Dressing;
  readonly #link: Link;
  readonly #otherScenery: ((stage: OtherStage) => Scenery)[] = [];

  constructor({ link, view, director }: Station) {
    this.#link = link;
    this.stored = link.venue;
    this.sky = new Sky(director);
    this.dressing = this.#dress({
      sky: this.sky,
      report: (id, error) => (error ? this.reportFailure(id, id, error) : this.messages.set(id, undefined)),
      onChange: () => {
        this.terrainAtOriginM.value = this.dressing.ground.groundAtM(0, 0);
        this.groundChanges.value = this.groundChanges.peek() + 1;
        view.invalidate();
      },
    });
    this.obstacles.add(this.dressing.ground);
    this.obstacles.add(this.dressing.models);
    // The venue is heard anew with each connection, so what failed to load during an outage is tried again.
    effect(() => {
      const venue = this.stored.value;
      if (venue) untracked(() => this.dressing.show(venue));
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
  addToOtherStages(create: (stage: OtherStage) => Scenery): void {
    this.#otherScenery.push(create);
  }

  /** The sky, the ground, the light and all that stands in the venue now. Later changes do not reach it. */
  sceneryFor(stage: OtherStage): Scenery {
    const sky = new Sky(stage.focus);
    const dressing = this.#dress({ sky, report() {}, onChange() {} });
    const venue = this.stored.peek();
    if (venue) dressing.show(venue);
    const others = this.#otherScenery.map((create) => create(stage));
    const parts = [dressing, ...others];
    return {
      layers: [sky, dressing, ...others.flatMap(({ layers }) => layers)],
      loaded: async () => void (await Promise.all(parts.map((part) => part.loaded()))),
      dispose() {
        for (const part of parts) part.dispose();
      },
    };
  }

  #dress(site: Omit<Site, "urlOf" | "heightsOf">): Dressing {
    const anywhere = { centreCm: { x: 0, y: 0 }, widthM: 1, bearingDeg: 0, lowM: 0, highM: 1 };
    return new Dressing({
      ...site,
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

export const venueOf = perStation((station) => new VenueState(station));

function scenePlaceOf({ name, positionCm }: Place): ScenePlace {
  return { name, positionM: inScene(positionCm) };
}
