import { Object3D } from "three";
import type { Venue } from "#contract/api/venue-schemas.ts";
import type { HeightMap } from "#model/terrain/height-map.ts";
import type { Sky } from "../scenery/sky.ts";
import type { StageLayer } from "../stage/stage-view.ts";
import { Ground } from "./ground.ts";
import { Models } from "./models.ts";

/** What the parts of the venue need of the stage that they stand on. */
export interface Site {
  sky: Sky;
  urlOf(assetId: string): string;
  heightsOf(assetId: string): Promise<HeightMap>;
  /** Without an error, whatever went wrong with this asset is over. */
  report(assetId: string, error?: unknown): void;
  onChange(): void;
}

/** The ground and the models on one stage. Each part appears when it has loaded, whatever becomes of the others. */
export class Dressing implements StageLayer {
  readonly object = new Object3D();
  readonly ground: Ground;
  readonly models: Models;
  readonly #sky: Sky;

  constructor(site: Site) {
    this.#sky = site.sky;
    this.ground = new Ground(site);
    this.models = new Models(site);
    this.object.add(this.ground.object, this.models.object);
  }

  show(venue: Venue): void {
    this.#sky.show(venue.timeOfDay);
    this.models.show(venue.models);
    this.ground.show(venue);
  }

  async loaded(): Promise<void> {
    await Promise.all([this.models.shelf, this.ground.images, this.ground.heightMaps].map((shelf) => shelf.settled()));
  }

  /** It tells of its changes through `Site.onChange`. */
  update(): boolean {
    return false;
  }

  dispose(): void {
    this.models.show([]);
    this.ground.dispose();
  }
}
