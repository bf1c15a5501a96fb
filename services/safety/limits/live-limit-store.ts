import { z } from "zod";
import { limits } from "#contract/api/limit-schemas.ts";
import { changeLimits, DEFAULT_LIMITS, type Limits, type LimitsChange } from "#contract/limits/safety-limits.ts";
import { FIRST_SITE_ID } from "#contract/limits/sites.ts";
import { siteMessages } from "#contract/messages/sites.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { FenceGeoreferencer, georeferenceFences } from "#model/fences/georeference.ts";
import { checkAltitudeOrder } from "#model/limits/altitude-order.ts";
import { checkLimitsRevision } from "#model/limits/limits-revision.ts";
import { bySite, ofFirstSite, withSite } from "#model/site/by-site.ts";
import type { SiteAnchor } from "#model/site/site-anchor.ts";
import type { Deadline } from "#runtime/bus/deadline.ts";
import type { DataFolder, StoredDocument } from "#runtime/storage/data-folder.ts";

const FORMAT = 3;
const stored = z.object({
  sites: bySite(limits),
  /** Of all sites together. */
  revision: z.uint32(),
  /** The first site's fences are from format 1, and still wait for their anchor. */
  awaitsTie: z.boolean(),
});
type Stored = z.infer<typeof stored>;
const format2 = limits
  .extend({ awaitsTie: z.boolean().default(false), revision: z.uint32().default(1) })
  .transform(({ awaitsTie, revision, ...old }): Stored => ({ sites: ofFirstSite(old), revision, awaitsTie }));
/**
 * Format 1 has fences in the stage frame. They are georeferenced once state reports the anchor that was stored with
 * them.
 */
const format1 = limits
  .extend({ minAltitudeM: limits.shape.minAltitudeM.default(null) })
  .transform((old): Stored => ({ sites: ofFirstSite(old), revision: 1, awaitsTie: old.fences.length > 0 }));

/** Each site's live limits as they are stored: georeferenced fences have not been projected by the current anchor. */
export class LiveLimitStore {
  readonly #document: StoredDocument<Stored>;
  readonly #anchor: SiteAnchor;
  readonly #georeferencer = new FenceGeoreferencer();
  readonly #mutex = new Mutex();
  #stored: Stored;
  /** The last switch, and the revision that it led to. */
  #switch: { count: number; revision: number };

  static async open(data: DataFolder, anchor: SiteAnchor): Promise<LiveLimitStore> {
    return new LiveLimitStore(await data.open("limits.json", FORMAT, stored, { 1: format1, 2: format2 }), anchor);
  }

  private constructor(document: StoredDocument<Stored>, anchor: SiteAnchor) {
    this.#document = document;
    this.#anchor = anchor;
    this.#stored = document.initial ?? { sites: {}, revision: 1, awaitsTie: false };
    this.#switch = { count: anchor.siteSwitches, revision: 0 };
    anchor.onChange(() => {
      const count = anchor.siteSwitches;
      if (count !== this.#switch.count) this.#switch = { count, revision: this.revision };
    });
  }

  /** The active site's. */
  get limits(): Limits {
    return this.limitsOf(this.#anchor.siteId);
  }

  get revision(): number {
    return this.#stored.revision + this.#anchor.siteSwitches;
  }

  get awaitsTie(): boolean {
    return this.#stored.awaitsTie;
  }

  /** Whether state could name a site other than the one that is taken for active. */
  get hasOtherSites(): boolean {
    return [FIRST_SITE_ID, ...Object.keys(this.#stored.sites)].some((id) => id !== this.#anchor.siteId);
  }

  limitsOf(siteId: string): Limits {
    return this.#stored.sites[siteId] ?? DEFAULT_LIMITS;
  }

  /** Rejects with a 503 while state is down. */
  migrate(): Promise<void> {
    return this.#mutex.run(async () => {
      if (!this.awaitsTie) return;
      const { anchor } = await this.#anchor.atUpgrade();
      const old = this.limitsOf(FIRST_SITE_ID);
      const tied = { ...old, fences: georeferenceFences(old.fences, anchor) };
      this.#stored = { ...this.#stored, sites: withSite(this.#stored.sites, FIRST_SITE_ID, tied), awaitsTie: false };
      // A failed write already raises a problem, and the next start repeats the migration.
      await this.#document.save(this.#stored).catch(() => {});
    });
  }

  async change(
    { fences: given, ...numbers }: LimitsChange,
    ifRevision: number | undefined,
    deadline: Deadline,
  ): Promise<void> {
    const { siteId } = this.#anchor;
    if (given?.length) await Promise.all([this.#anchor.require(), this.migrate()]);
    await this.#mutex.run(async () => {
      await deadline.confirm();
      if (siteId !== this.#anchor.siteId || (ifRevision !== undefined && ifRevision < this.#switch.revision)) {
        throw new RequestFailure(412, siteMessages.siteSwitchedSince());
      }
      checkLimitsRevision(this.revision, ifRevision);
      const { current, history } = this.#anchor;
      // The site's fences follow no show, even if they were copied from one.
      const ofSite = given?.map(({ origin: _origin, movesWithShow: _movesWithShow, ...fence }) => fence);
      const fences = ofSite && this.#georeferencer.accept(ofSite, this.limits.fences, current, history);
      const changed = changeLimits(this.limits, { ...numbers, fences });
      checkAltitudeOrder(changed, numbers);
      await this.#save(siteId, changed, this.#stored.revision + 1);
    });
  }

  /** For a site that is not active. Without `given`, it is forgotten. */
  put(siteId: string, given: Limits | undefined, deadline: Deadline): Promise<void> {
    return this.#mutex.run(async () => {
      await deadline.confirm();
      if (siteId === this.#anchor.siteId) throw new RequestFailure(409, siteMessages.siteIsActive());
      await this.#save(siteId, given, this.#stored.revision);
    });
  }

  async #save(siteId: string, changed: Limits | undefined, revision: number): Promise<void> {
    const next = { ...this.#stored, sites: withSite(this.#stored.sites, siteId, changed), revision };
    await this.#document.save(next);
    this.#stored = next;
  }
}
