import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { type Venue, type VenueAsset, venue, type venueChange } from "#contract/api/venue-schemas.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { MOST_ASSETS } from "#model/site/asset-limits.ts";
import type { SiteAnchor } from "#model/site/site-anchor.ts";
import { NO_DEADLINE } from "#runtime/bus/deadline.ts";
import type { DataFolder, StoredDocument } from "#runtime/storage/data-folder.ts";
import { AreaGeoreferencer } from "./audience-areas.ts";
import {
  changeStoredVenue,
  correctAltitude,
  georeferenceVenue,
  hasPlaces,
  placeVenue,
  type StoredVenue,
  storedVenue,
} from "./georeference.ts";
import { checkNewPlaces, checkVenue, EMPTY_VENUE, usesOf } from "./venue-rules.ts";

const FORMAT = 2;
/** Format 1 is in the stage frame. It is georeferenced once state reports the anchor that was stored with it. */
const format1 = venue.transform(
  (old): StoredVenue => ({ ...georeferenceVenue(old, undefined), awaitsTie: hasPlaces(old) }),
);

/** The venue and its list of assets. Changes are serialised, so the venue never refers to a deleted asset. */
export class VenueStore {
  onChange: () => void = () => {};
  readonly #document: StoredDocument<StoredVenue>;
  readonly #anchor: SiteAnchor;
  readonly #mutex = new Mutex();
  readonly #areas = new AreaGeoreferencer();
  #stored: StoredVenue;
  /** In the current stage frame. */
  #current: Venue;

  static async open(data: DataFolder, anchor: SiteAnchor): Promise<VenueStore> {
    return new VenueStore(await data.open("venue.json", FORMAT, storedVenue, { 1: format1 }), anchor);
  }

  private constructor(document: StoredDocument<StoredVenue>, anchor: SiteAnchor) {
    this.#document = document;
    this.#anchor = anchor;
    this.#stored = document.initial ?? georeferenceVenue(EMPTY_VENUE, undefined);
    this.#current = placeVenue(this.#stored, anchor.latest);
    anchor.onChange(() => void this.followAnchor());
  }

  get current(): Venue {
    return this.#current;
  }

  asset(id: string): VenueAsset {
    const asset = this.#current.assets.find((one) => one.id === id);
    if (!asset) throw new RequestFailure(404, venueMessages.noSuchAsset({ id }));
    return asset;
  }

  async change(
    change: z.output<typeof venueChange>,
    ifRevision: number | undefined,
    deadline = NO_DEADLINE,
  ): Promise<Venue> {
    const { anchor, awaitsTie, venue } = this.#stored;
    if (hasPlaces(change) || change.audienceAreas?.length) await this.#anchor.require();
    else if (anchor || awaitsTie || venue.audienceAreas.length > 0) await this.#anchor.refresh();
    if (hasPlaces(change) && this.#stored.awaitsTie) await this.#anchor.atUpgrade();
    await this.followAnchor();
    return this.#mutex.run(async () => {
      await deadline.confirm();
      const { revision } = this.#current;
      if (ifRevision !== undefined && ifRevision !== revision) {
        throw new RequestFailure(412, venueMessages.venueChangedSince());
      }
      if (Object.keys(change).length === 0) return this.#current;
      checkVenue({ ...this.#current, ...change });
      checkNewPlaces(change, this.#current);
      const held = this.#stored.venue.audienceAreas;
      const audienceAreas = change.audienceAreas ? this.#areas.accept(change.audienceAreas, held, this.#anchor) : held;
      await this.#save(
        changeStoredVenue(this.#stored, { ...change, audienceAreas, revision: revision + 1 }, this.#anchor),
      );
      return this.#current;
    });
  }

  /** Reprojects the scenery by the current anchor. If it moves, the revision grows, so that a stale edit is refused. */
  followAnchor(): Promise<void> {
    return this.#mutex.run(async () => {
      if (!this.#anchor.isHeard) return;
      let next = this.#stored;
      if (next.awaitsTie) {
        const upgrade = await this.#anchor.atUpgrade().catch(() => undefined);
        if (upgrade) next = georeferenceVenue(next.venue, upgrade.anchor);
      }
      next = correctAltitude(next, this.#anchor.latest);
      if (!isDeepStrictEqual(placeVenue(next, this.#anchor.latest), this.#current)) {
        next = { ...next, venue: { ...next.venue, revision: next.venue.revision + 1 } };
      }
      if (next === this.#stored) return;
      this.#apply(next);
      // A failure to store is already a problem, and must not leave the scenery in the wrong place.
      await this.#document.save(next).catch(() => {});
    });
  }

  /** Keeps the revision, so that an upload does not make its own sender's next change stale. */
  addAsset(asset: VenueAsset, storeFile: () => Promise<void>): Promise<void> {
    return this.#mutex.run(async () => {
      const others = this.#current.assets.filter(({ id }) => id !== asset.id);
      if (others.length >= MOST_ASSETS) {
        throw new RequestFailure(409, venueMessages.tooManyAssets({ most: MOST_ASSETS }));
      }
      await storeFile();
      await this.#keepAssets([...others, asset]);
    });
  }

  removeAsset(id: string, removeFile: () => Promise<void>): Promise<VenueAsset> {
    return this.#mutex.run(async () => {
      const asset = this.asset(id);
      const use = usesOf(this.#current).find((one) => one.id === id);
      if (use) throw new RequestFailure(409, venueMessages.assetInUse({ filename: asset.filename, field: use.field }));
      await this.#keepAssets(this.#current.assets.filter((one) => one !== asset));
      await removeFile();
      return asset;
    });
  }

  #keepAssets(assets: VenueAsset[]): Promise<void> {
    return this.#save({ ...this.#stored, venue: { ...this.#stored.venue, assets } });
  }

  async #save(next: StoredVenue): Promise<void> {
    await this.#document.save(next);
    this.#apply(next);
  }

  #apply(next: StoredVenue): void {
    this.#stored = next;
    this.#current = placeVenue(next, this.#anchor.latest);
    this.onChange();
  }
}
