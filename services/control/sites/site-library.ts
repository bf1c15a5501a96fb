import { randomUUID } from "node:crypto";
import type { NewSite, Site, SiteList } from "#contract/api/site-schemas.ts";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { siteMessages } from "#contract/messages/sites.ts";
import { limitsCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { pointOf } from "#model/site/site-anchor.ts";
import { SiteService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { georeferenceVenue, type StoredVenue } from "../venue/georeference.ts";
import { EMPTY_VENUE } from "../venue/venue-rules.ts";
import type { VenueStore } from "../venue/venue-store.ts";
import type { WholeSite } from "./site-file.ts";

const { listSiteAnchors, putSiteAnchor, activateSite, getSiteLimits, putSiteLimits } = SiteService.method;

/**
 * The sites, whose anchors are in state and whose limits are in safety. A site exists while the venue's store lists it:
 * it is listed last and unlisted first, so a crash can leave only parts that nothing refers to.
 */
export class SiteLibrary {
  readonly #bus: Bus;
  readonly #venues: VenueStore;
  readonly #mutex = new Mutex();

  constructor(bus: Bus, venues: VenueStore) {
    this.#bus = bus;
    this.#venues = venues;
  }

  async list(): Promise<SiteList> {
    const { activeId, anchors } = await this.#bus.request(listSiteAnchors, {});
    const sites = this.#venues.sites.map(({ id, name, scenery }) => ({
      ...{ id, name, isActive: id === activeId },
      anchor: pointOf(anchors[id]) ?? null,
      onlineMaps: onlineMapsOf(scenery),
    }));
    return { activeId, sites };
  }

  async create({ name, anchor, copyOf }: NewSite): Promise<Site> {
    const blank = { anchor: null, limits: DEFAULT_LIMITS, scenery: georeferenceVenue(EMPTY_VENUE, undefined) };
    const model = copyOf === undefined ? blank : await this.read(copyOf);
    return this.add({ ...model, name, anchor: anchor ?? model.anchor });
  }

  /** `storeFile` puts an asset's file in place, if the site comes with its own. */
  add(
    { name: wanted, anchor, limits, scenery }: WholeSite,
    storeFile?: (assetId: string) => Promise<void>,
  ): Promise<Site> {
    return this.#mutex.run(async () => {
      const siteId = randomUUID();
      const name = unusedName(wanted, this.#venues.sites);
      try {
        await this.#bus.request(putSiteLimits, { siteId, limits: limitsCodec.toWire(limits) });
        if (anchor) await this.#bus.request(putSiteAnchor, { siteId, anchor: { ...anchor, isSet: true } });
        await this.#venues.addSite(siteId, name, scenery, storeFile);
      } catch (error) {
        void this.#forget(siteId);
        throw error;
      }
      return { id: siteId, name, isActive: false, anchor, onlineMaps: onlineMapsOf(scenery) };
    });
  }

  read(siteId: string): Promise<WholeSite> {
    return this.#mutex.run(async () => {
      const { name, anchor } = await this.#find(siteId);
      const limits = limitsCodec.fromWire(await this.#bus.request(getSiteLimits, { siteId }));
      return { name, anchor, limits, scenery: await this.#venues.sceneryOf(siteId) };
    });
  }

  activate(siteId: string): Promise<Site> {
    return this.#mutex.run(async () => {
      const site = await this.#find(siteId);
      // Safety would follow once it is back, but until then stations would draw the old site's fences on the new one.
      await this.#bus.request(getSiteLimits, { siteId });
      await this.#bus.request(activateSite, { siteId });
      await this.#venues.catchUp();
      return { ...site, isActive: true };
    });
  }

  rename(siteId: string, name: string): Promise<Site> {
    return this.#mutex.run(async () => {
      const site = await this.#find(siteId);
      await this.#venues.renameSite(siteId, name);
      return { ...site, name };
    });
  }

  remove(siteId: string): Promise<Site> {
    return this.#mutex.run(async () => {
      const site = await this.#find(siteId);
      if (site.isActive) throw new RequestFailure(409, siteMessages.siteIsActive());
      await this.#venues.removeSite(siteId);
      await this.#forget(siteId);
      return site;
    });
  }

  async #find(id: string): Promise<Site> {
    const site = (await this.list()).sites.find((one) => one.id === id);
    if (!site) throw new RequestFailure(404, siteMessages.noSuchSite({ id }));
    return site;
  }

  async #forget(siteId: string): Promise<void> {
    await Promise.allSettled([
      this.#bus.request(putSiteAnchor, { siteId }),
      this.#bus.request(putSiteLimits, { siteId }),
    ]);
  }
}

function onlineMapsOf({ venue }: StoredVenue): string[] {
  return venue.maps.filter(({ assetId }) => !assetId).map(({ name }) => name);
}

/** A second "Harbour", as when a newer export is imported, becomes "Harbour (2)". */
function unusedName(wanted: string, sites: ReadonlyArray<{ name: string }>): string {
  const taken = new Set(sites.map(({ name }) => name));
  let name = wanted;
  for (let count = 2; taken.has(name); count++) {
    const suffix = ` (${count})`;
    name = wanted.slice(0, SHOW_LIMITS.nameLength - suffix.length) + suffix;
  }
  return name;
}
