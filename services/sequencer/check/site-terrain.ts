import type { Terrain, Venue } from "../../../lib/api/venue-schemas.ts";
import type { Bus } from "../../../lib/bus/bus.ts";
import type { HeightField } from "../../../lib/terrain/height-field.ts";
import { fetchHeightField, fetchVenue } from "../../../lib/venue/fetch-venue.ts";
import { VenueStateSchema } from "../../../proto/index.ts";

/** The venue's terrain, for checks. While control is away the venue cannot change, so the last one heard holds. */
export class SiteTerrain {
  readonly #bus: Bus;
  #heard: Venue | undefined;

  constructor(bus: Bus) {
    this.#bus = bus;
    bus.subscribeLatest(VenueStateSchema, ({ json }) => (this.#heard = JSON.parse(json)));
  }

  /** Null if there is none, and undefined if that is not known. */
  async placement(): Promise<Terrain | null | undefined> {
    return (await fetchVenue(this.#bus).catch(() => this.#heard))?.terrain;
  }

  /** Undefined if it cannot be read. */
  field(terrain: Terrain): Promise<HeightField | undefined> {
    return fetchHeightField(this.#bus, terrain).catch(() => undefined);
  }
}
