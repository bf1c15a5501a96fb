import type { z } from "zod";
import { type Venue, type VenueAsset, venue, type venueChange } from "../../../lib/api/venue-schemas.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import type { DataFolder, StoredDocument } from "../../../lib/storage/data-folder.ts";
import { Turns } from "../../../lib/storage/turns.ts";
import { MOST_ASSETS } from "../../../lib/venue/asset-limits.ts";
import { checkVenue, EMPTY_VENUE, usesOf } from "./venue-rules.ts";

const FORMAT = 1;

/** The venue and its list of assets. Changes take turns, so the venue never names an asset that is gone. */
export class VenueStore {
  readonly #document: StoredDocument<Venue>;
  readonly #onChange: () => void;
  readonly #turns = new Turns();
  #current: Venue;

  static async open(data: DataFolder, onChange: () => void): Promise<VenueStore> {
    return new VenueStore(await data.open("venue.json", FORMAT, venue), onChange);
  }

  private constructor(document: StoredDocument<Venue>, onChange: () => void) {
    this.#document = document;
    this.#onChange = onChange;
    this.#current = document.initial ?? EMPTY_VENUE;
  }

  get current(): Venue {
    return this.#current;
  }

  asset(id: string): VenueAsset {
    const asset = this.#current.assets.find((one) => one.id === id);
    if (!asset) throw new RequestFailure(404, `There is no asset ${id}. GET /venue lists them.`);
    return asset;
  }

  change(change: z.output<typeof venueChange>, ifRevision: number | undefined): Promise<Venue> {
    return this.#turns.take(async () => {
      const { revision } = this.#current;
      if (ifRevision !== undefined && ifRevision !== revision) {
        throw new RequestFailure(412, "Someone else has changed the venue since you loaded it. Load it again.");
      }
      if (Object.keys(change).length === 0) return this.#current;
      const next = { ...this.#current, ...change, revision: revision + 1 };
      checkVenue(next);
      await this.#become(next);
      return next;
    });
  }

  /** The revision stays, so that one's own upload does not overtake the change that will use it. */
  addAsset(asset: VenueAsset, shelve: () => Promise<void>): Promise<void> {
    return this.#turns.take(async () => {
      const others = this.#current.assets.filter(({ id }) => id !== asset.id);
      if (others.length >= MOST_ASSETS) {
        throw new RequestFailure(409, `The venue has ${MOST_ASSETS} assets. Delete one that it no longer uses.`);
      }
      await shelve();
      await this.#become({ ...this.#current, assets: [...others, asset] });
    });
  }

  removeAsset(id: string, unshelve: () => Promise<void>): Promise<VenueAsset> {
    return this.#turns.take(async () => {
      const asset = this.asset(id);
      const use = usesOf(this.#current).find((one) => one.id === id);
      if (use)
        throw new RequestFailure(409, `The venue uses ${asset.filename} as ${use.field}. Remove it there first.`);
      await this.#become({ ...this.#current, assets: this.#current.assets.filter((one) => one !== asset) });
      await unshelve();
      return asset;
    });
  }

  async #become(next: Venue): Promise<void> {
    await this.#document.save(next);
    this.#current = next;
    this.#onChange();
  }
}
