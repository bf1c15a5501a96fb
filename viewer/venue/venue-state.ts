import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { type Group, type PerspectiveCamera, Vector3, type WebGLRenderer } from "three";
import type { Place, Venue } from "../../lib/api/venue-schemas.ts";
import type { OrbitRig } from "../camera/orbit-rig.ts";
import type { Link } from "../link/link.ts";
import { backdropLayer } from "../scenery/backdrop.ts";
import { starsLayer } from "../scenery/stars.ts";
import { perStation } from "../shell/per-station.ts";
import { sceneFromStage } from "../stage/scene-frame.ts";
import type { StageLayer } from "../stage/stage-view.ts";
import { AssetMessages } from "./asset-messages.ts";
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
  focus: Pick<OrbitRig, "gridStepM" | "targetM" | "rangeM">;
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
  readonly obstacles = new VenueObstacles();
  readonly messages = new AssetMessages();
  readonly points = computed(() => this.stored.value?.points.map(inScene) ?? []);
  readonly seats = computed(() => this.stored.value?.seats.map(inScene) ?? []);
  readonly #link: Link;
  readonly #otherScenery: ((stage: OtherStage) => Scenery)[] = [];

  constructor(link: Link) {
    this.#link = link;
    this.stored = signal();
  }

  /** A copy of the caller's own, to `free` when done. If it rejects, give the error to `reportFailure`. */
  async loadModel(assetId: string): Promise<Group> {
    const asset = this.stored.peek()?.assets.find(({ id }) => id === assetId);
    if (!asset) throw new Error(`The venue has no asset ${assetId}.`);
    const { gltfLoader } = await import("./gltf-loader.ts");
    return (await gltfLoader().loadAsync(this.#link.stage.assetUrl(asset))).scene;
  }

  /** Says on the stage that an asset could not be loaded. `messages.set(key, undefined)` takes it back. */
  reportFailure(key: string, assetId: string, error: unknown): void {
    const name = this.stored.peek()?.assets.find(({ id }) => id === assetId)?.filename ?? assetId;
    this.messages.set(key, { name, text: () => String(error) });
  }

  /** Whatever `create` makes is part of every second stage's scenery. */
  addToOtherStages(create: (stage: OtherStage) => Scenery): void {
    this.#otherScenery.push(create);
  }

  /** The sky, the ground, the light and all that stands in the venue now. */
  sceneryFor(stage: OtherStage): Scenery {
    const parts = this.#otherScenery.map((create) => create(stage));
    return {
      layers: [backdropLayer(stage.focus), starsLayer(), ...parts.flatMap(({ layers }) => layers)],
      loaded: async () => void (await Promise.all(parts.map((part) => part.loaded()))),
      dispose() {
        for (const part of parts) part.dispose();
      },
    };
  }
}

export const venueOf = perStation(({ link }) => new VenueState(link));

function inScene({ name, positionCm: { x, y, z } }: Place): ScenePlace {
  const positionM = new Vector3();
  sceneFromStage(x, y, z, positionM);
  return { name, positionM };
}
