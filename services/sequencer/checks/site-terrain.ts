import type { Terrain, Venue } from "#contract/api/venue-schemas.ts";
import { venueCodec } from "#contract/wire/codecs.ts";
import { fetchHeightField, fetchVenue } from "#model/site/fetch-venue.ts";
import type { HeightField } from "#model/terrain/height-field.ts";
import { VenueStateSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";

/** One request's view of the terrain. Both give null if there is none, and undefined if it cannot be read. */
export interface TerrainReading {
  placement(): Promise<Terrain | null | undefined>;
  field(): Promise<HeightField | null | undefined>;
}

export const NO_TERRAIN: TerrainReading = { placement: async () => null, field: async () => null };

/**
 * The venue's terrain, for checks and drop zones. While control is down the venue cannot change, so the last published
 * one is used.
 */
export class SiteTerrain {
  readonly #bus: Bus;
  #heard: Venue | undefined;

  constructor(bus: Bus) {
    this.#bus = bus;
    bus.subscribeLatest(VenueStateSchema, ({ venue }) => (this.#heard = venueCodec.fromWire(venue)));
  }

  /** Each part is fetched when it is first needed, and only once. */
  reading(): TerrainReading {
    let placed: ReturnType<TerrainReading["placement"]> | undefined;
    let fetched: ReturnType<TerrainReading["field"]> | undefined;
    const placement: TerrainReading["placement"] = () => (placed ??= this.#placement());
    return { placement, field: () => (fetched ??= placement().then((terrain) => terrain && this.#field(terrain))) };
  }

  async #placement(): Promise<Terrain | null | undefined> {
    return (await fetchVenue(this.#bus).catch(() => this.#heard))?.terrain;
  }

  #field(terrain: Terrain): Promise<HeightField | undefined> {
    return fetchHeightField(this.#bus, terrain).catch(() => undefined);
  }
}
