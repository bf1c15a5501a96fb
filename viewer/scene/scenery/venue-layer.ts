import { Object3D } from "three";
import type { Venue } from "#contract/api/venue-schemas.ts";
import type { Sky } from "../sky/sky.ts";
import type { SceneLayer } from "../viewport/viewport.ts";
import { Ground } from "./ground.ts";
import { Models } from "./models.ts";
import type { VenueHost } from "./venue-host.ts";

/** The ground and the models of one viewport. Each part appears as soon as it has loaded, even if others fail. */
export class VenueLayer implements SceneLayer {
  readonly object = new Object3D();
  readonly isForAudience = true;
  readonly ground: Ground;
  readonly models: Models;
  readonly #sky: Sky;

  constructor(host: VenueHost) {
    this.#sky = host.sky;
    this.ground = new Ground(host);
    this.models = new Models(host);
    this.object.add(this.ground.object, this.models.object);
  }

  show(venue: Venue): void {
    this.#sky.show(venue.timeOfDay);
    this.models.show(venue.models);
    this.ground.show(venue);
  }

  async loaded(): Promise<void> {
    await Promise.all([this.models.cache, this.ground.images, this.ground.heightMaps].map((cache) => cache.settled()));
  }

  /** Changes are reported through `VenueHost.onChange`. */
  update(): boolean {
    return false;
  }

  dispose(): void {
    this.models.show([]);
    this.ground.dispose();
  }
}
