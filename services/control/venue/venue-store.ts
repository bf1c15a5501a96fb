import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import type { Venue, VenueAsset, venueChange } from "#contract/api/venue-schemas.ts";
import { MOST_SITES } from "#contract/limits/sites.ts";
import { siteMessages } from "#contract/messages/sites.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { MOST_ASSETS } from "#model/site/asset-limits.ts";
import type { SiteAnchor } from "#model/site/site-anchor.ts";
import { NO_DEADLINE } from "#runtime/bus/deadline.ts";
import type { DataFolder, StoredDocument } from "#runtime/storage/data-folder.ts";
import { AREA_PARTS, AreaGeoreferencer } from "./areas.ts";
import {
  changeStoredVenue,
  correctAltitude,
  georeferenceVenue,
  hasPlaces,
  placeVenue,
  type StoredVenue,
} from "./georeference.ts";
import {
  NO_SITES_STORED,
  openStoredSites,
  type StoredSites,
  storedSite,
  venueOfSite,
  withVenue,
} from "./stored-sites.ts";
import { checkNewPlaces, checkVenue, usesOf } from "./venue-rules.ts";

/** Each site's venue, and the assets that they share. Changes are serialised, so no venue ever refers to a deleted asset. */
export class VenueStore {
  onChange: () => void = () => {};
  readonly #document: StoredDocument<StoredSites>;
  readonly #anchor: SiteAnchor;
  readonly #mutex = new Mutex();
  readonly #areas = { audienceAreas: new AreaGeoreferencer(), waterAreas: new AreaGeoreferencer() };
  #sites: StoredSites;
  /** In the current stage frame. */
  #current: Venue;

  static async open(data: DataFolder, anchor: SiteAnchor): Promise<VenueStore> {
    return new VenueStore(await openStoredSites(data), anchor);
  }

  private constructor(document: StoredDocument<StoredSites>, anchor: SiteAnchor) {
    this.#document = document;
    this.#anchor = anchor;
    this.#sites = document.initial ?? NO_SITES_STORED;
    this.#current = placeVenue(this.#stored, anchor.latest);
    anchor.onChange(() => void this.followAnchor());
  }

  get current(): Venue {
    return this.#current;
  }

  /** In the order in which they were added. */
  get sites(): Readonly<StoredSites["sites"]> {
    return this.#sites.sites;
  }

  /** The active site's venue. */
  get #stored(): StoredVenue {
    return venueOfSite(this.#sites, this.#anchor.siteId, this.#anchor.siteSwitches);
  }

  asset(id: string): VenueAsset {
    const asset = this.#current.assets.find((one) => one.id === id);
    if (!asset) throw new RequestFailure(404, venueMessages.noSuchAsset({ id }));
    return asset;
  }

  async change(
    change: z.output<typeof venueChange> & Partial<Pick<Venue, "rig">>,
    ifRevision: number | undefined,
    deadline = NO_DEADLINE,
  ): Promise<Venue> {
    const { anchor, awaitsTie, venue } = this.#stored;
    if (hasPlaces(change) || AREA_PARTS.some((part) => change[part]?.length)) await this.#anchor.require();
    else if (anchor || awaitsTie || this.sites.length > 1 || AREA_PARTS.some((part) => venue[part].length > 0))
      await this.#anchor.refresh();
    if (hasPlaces(change) && this.#stored.awaitsTie) await this.#anchor.atUpgrade();
    const { siteId } = this.#anchor;
    await this.followAnchor();
    return this.#mutex.run(async () => {
      await deadline.confirm();
      const { revision } = this.#current;
      if (ifRevision !== undefined && ifRevision !== revision) {
        throw new RequestFailure(412, venueMessages.venueChangedSince());
      }
      if (Object.keys(change).length === 0) return this.#current;
      if (siteId !== this.#anchor.siteId || siteId !== this.#current.siteId) {
        throw new RequestFailure(412, siteMessages.siteSwitchedSince());
      }
      checkVenue({ ...this.#current, ...change });
      checkNewPlaces(change, this.#current);
      const [audienceAreas, waterAreas] = AREA_PARTS.map((part) => {
        const held = this.#stored.venue[part];
        return change[part] ? this.#areas[part].accept(change[part], held, this.#anchor) : held;
      });
      await this.#save(
        changeStoredVenue(this.#stored, { ...change, audienceAreas, waterAreas, revision: revision + 1 }, this.#anchor),
      );
      return this.#current;
    });
  }

  /** Reprojects the scenery by the current anchor. If it moves, the revision grows, so that a stale edit is refused. */
  followAnchor(): Promise<void> {
    return this.#mutex.run(async () => {
      if (!this.#anchor.isHeard) return;
      const upgrade = this.#stored.awaitsTie ? await this.#anchor.atUpgrade().catch(() => undefined) : undefined;
      const stored = this.#stored;
      let next = upgrade && stored.awaitsTie ? georeferenceVenue(stored.venue, upgrade.anchor) : stored;
      next = correctAltitude(next, this.#anchor.latest);
      if (!isDeepStrictEqual(placeVenue(next, this.#anchor.latest), this.#current)) {
        next = { ...next, venue: { ...next.venue, revision: next.venue.revision + 1 } };
      }
      if (next === stored) return;
      this.#apply(withVenue(this.#sites, next, this.#anchor.siteSwitches));
      // A failure to store is already a problem, and must not leave the scenery in the wrong place.
      await this.#document.save(this.#sites).catch(() => {});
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
      const user = this.#sites.sites.find(({ scenery }) => usesOf(scenery.venue).some((one) => one.id === id));
      if (user)
        throw new RequestFailure(409, siteMessages.assetInOtherSite({ site: user.name, filename: asset.filename }));
      await this.#keepAssets(this.#current.assets.filter((one) => one.id !== id));
      await removeFile();
      return asset;
    });
  }

  /** Resolves once the venue is that of the site that state names now. */
  async catchUp(): Promise<void> {
    await this.#anchor.refresh();
    await this.followAnchor();
  }

  /** A site's venue as it is stored, with only the assets that it uses. */
  async sceneryOf(siteId: string): Promise<StoredVenue> {
    const stored = venueOfSite(this.#sites, siteId, 0);
    const used = new Set(usesOf(stored.venue).map(({ id }) => id));
    const venue = { ...stored.venue, assets: stored.venue.assets.filter(({ id }) => used.has(id)) };
    return stored.awaitsTie ? georeferenceVenue(venue, (await this.#anchor.atUpgrade()).anchor) : { ...stored, venue };
  }

  /** With `storeFile`, the assets that it lists are added. One that is here already is kept, since other sites may use it. */
  addSite(
    id: string,
    name: string,
    scenery: StoredVenue,
    storeFile?: (assetId: string) => Promise<void>,
  ): Promise<void> {
    return this.#mutex.run(async () => {
      const { sites, assets: held } = this.#sites;
      const added = storeFile ? scenery.venue.assets.filter((asset) => !held.some((one) => one.id === asset.id)) : [];
      const assets = [...held, ...added];
      if (sites.length >= MOST_SITES) throw new RequestFailure(409, siteMessages.tooManySites({ most: MOST_SITES }));
      if (assets.length > MOST_ASSETS)
        throw new RequestFailure(409, venueMessages.tooManyAssets({ most: MOST_ASSETS }));
      checkVenue({ ...scenery.venue, assets });
      for (const asset of added) await storeFile?.(asset.id);
      await this.#keep({ ...this.#sites, assets, sites: [...sites, storedSite(id, name, scenery)] });
    });
  }

  renameSite(id: string, name: string): Promise<void> {
    return this.#changeSites((sites) => sites.map((site) => (site.id === id ? { ...site, name } : site)));
  }

  removeSite(id: string): Promise<void> {
    return this.#changeSites((sites) => sites.filter((site) => site.id !== id));
  }

  #changeSites(edit: (sites: StoredSites["sites"]) => StoredSites["sites"]): Promise<void> {
    return this.#mutex.run(() => this.#keep({ ...this.#sites, sites: edit(this.#sites.sites) }));
  }

  #keepAssets(assets: VenueAsset[]): Promise<void> {
    return this.#keep({ ...this.#sites, assets });
  }

  #save(next: StoredVenue): Promise<void> {
    return this.#keep(withVenue(this.#sites, next, this.#anchor.siteSwitches));
  }

  async #keep(next: StoredSites): Promise<void> {
    await this.#document.save(next);
    this.#apply(next);
  }

  #apply(next: StoredSites): void {
    this.#sites = next;
    this.#current = placeVenue(this.#stored, this.#anchor.latest);
    this.onChange();
  }
}
