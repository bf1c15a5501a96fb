import { Object3D } from "three";
import type { Venue } from "#contract/api/venue-schemas.ts";
import { imageryOf, MapLayer } from "../maps/map-layer.ts";
import type { Sky } from "../sky/sky.ts";
import type { SceneLayer } from "../viewport/viewport.ts";
import { Ground } from "./ground.ts";
import { Models } from "./models.ts";
import { solidLayers } from "./object-tree.ts";
import { SeatBackdrops } from "./seat-backdrops.ts";
import type { VenueHost } from "./venue-host.ts";
import { Water } from "./water.ts";

/** The scenery of one viewport. Each part appears as soon as it has loaded, even if others fail. */
export class VenueLayer implements SceneLayer {
  readonly object = new Object3D();
  readonly isForAudience = true;
  readonly ground: Ground;
  readonly models: Models;
  readonly #maps: MapLayer;
  readonly #sky: Sky;
  readonly #water: Water;
  readonly #backdrops: SeatBackdrops;
  #waterAreas: Venue["waterAreas"] = [];

  constructor(host: VenueHost) {
    this.#sky = host.sky;
    this.#water = new Water(host.sky);
    this.ground = new Ground({
      ...host,
      onChange: () => {
        this.#water.show(this.#waterAreas, this.ground);
        host.onChange();
      },
    });
    this.#backdrops = new SeatBackdrops(host);
    host.sky.background.add(this.#backdrops.object);
    this.#maps = new MapLayer(host, this.ground);
    this.models = new Models(host);
    solidLayers.add(this.object);
    this.object.add(this.ground.object, this.#water.object, this.models.object);
  }

  show(venue: Venue): void {
    this.#sky.show(venue.timeOfDay);
    this.models.show(venue.models);
    this.#backdrops.show(venue.seats);
    this.#waterAreas = venue.waterAreas;
    this.ground.show(venue);
    this.#maps.show(imageryOf(venue));
  }

  async loaded(): Promise<void> {
    const caches = [this.models.cache, this.ground.images, this.ground.heightMaps, this.#backdrops.photos];
    await Promise.all(caches.map((cache) => cache.settled()));
    await this.#maps.loaded();
  }

  /** The maps follow the camera. Other changes are reported through `VenueHost.onChange`. */
  update(): boolean {
    return this.#maps.update(performance.now());
  }

  dispose(): void {
    this.models.show([]);
    this.#maps.show([]);
    this.#backdrops.show([]);
    this.#waterAreas = [];
    this.ground.dispose();
  }
}
