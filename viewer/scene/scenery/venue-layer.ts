import { Object3D } from "three";
import type { Venue } from "#contract/api/venue-schemas.ts";
import { imageryOf, MapLayer } from "../maps/map-layer.ts";
import type { Sky } from "../sky/sky.ts";
import type { SceneLayer } from "../viewport/viewport.ts";
import { Ground } from "./ground.ts";
import { Models } from "./models.ts";
import { solidLayers } from "./object-tree.ts";
import type { VenueHost } from "./venue-host.ts";

/** The ground, maps and models of one viewport. Each part appears as soon as it has loaded, even if others fail. */
export class VenueLayer implements SceneLayer {
  readonly object = new Object3D();
  readonly isForAudience = true;
  readonly ground: Ground;
  readonly models: Models;
  readonly #maps: MapLayer;
  readonly #sky: Sky;

  constructor(host: VenueHost) {
    this.#sky = host.sky;
    this.ground = new Ground(host);
    this.#maps = new MapLayer(host, this.ground);
    this.models = new Models(host);
    this.object.add(this.ground.object, this.models.object);
    solidLayers.add(this.object);
  }

  show(venue: Venue): void {
    this.#sky.show(venue.timeOfDay);
    this.models.show(venue.models);
    this.ground.show(venue);
    this.#maps.show(imageryOf(venue));
  }

  async loaded(): Promise<void> {
    await Promise.all([this.models.cache, this.ground.images, this.ground.heightMaps].map((cache) => cache.settled()));
    await this.#maps.loaded();
  }

  /** The maps follow the camera. Other changes are reported through `VenueHost.onChange`. */
  update(): boolean {
    return this.#maps.update(performance.now());
  }

  dispose(): void {
    this.models.show([]);
    this.#maps.show([]);
    this.ground.dispose();
  }
}
