import { z } from "zod";
import { limits } from "#contract/api/limit-schemas.ts";
import { changeLimits, DEFAULT_LIMITS, type Limits, type LimitsChange } from "#contract/limits/safety-limits.ts";
import { Mutex } from "#core/time/mutex.ts";
import { FenceGeoreferencer, georeferenceFences } from "#model/fences/georeference.ts";
import { checkAltitudeOrder } from "#model/limits/altitude-order.ts";
import { checkLimitsRevision } from "#model/limits/limits-revision.ts";
import type { SiteAnchor } from "#model/site/site-anchor.ts";
import type { Deadline } from "#runtime/bus/deadline.ts";
import type { DataFolder, StoredDocument } from "#runtime/storage/data-folder.ts";

const FORMAT = 2;
const stored = limits.extend({ awaitsTie: z.boolean().optional(), revision: z.uint32().optional() });
type Stored = z.infer<typeof stored>;
/**
 * Format 1 has fences in the stage frame. They are georeferenced once state reports the anchor that was stored with
 * them.
 */
const format1 = limits
  .extend({ minAltitudeM: limits.shape.minAltitudeM.default(null) })
  .transform((old): Stored => ({ ...old, awaitsTie: old.fences.length > 0 }));

/** The live limits as they are stored: georeferenced fences have not been projected by the current anchor. */
export class LiveLimitStore {
  readonly #document: StoredDocument<Stored>;
  readonly #anchor: SiteAnchor;
  readonly #georeferencer = new FenceGeoreferencer();
  readonly #mutex = new Mutex();
  #stored: Stored;

  static async open(data: DataFolder, anchor: SiteAnchor): Promise<LiveLimitStore> {
    return new LiveLimitStore(await data.open("limits.json", FORMAT, stored, { 1: format1 }), anchor);
  }

  private constructor(document: StoredDocument<Stored>, anchor: SiteAnchor) {
    this.#document = document;
    this.#anchor = anchor;
    this.#stored = document.initial ?? DEFAULT_LIMITS;
  }

  get limits(): Limits {
    const { awaitsTie: _awaitsTie, revision: _revision, ...current } = this.#stored;
    return current;
  }

  get revision(): number {
    return this.#stored.revision ?? 1;
  }

  get awaitsTie(): boolean {
    return this.#stored.awaitsTie === true;
  }

  /** Rejects with a 503 while state is down. */
  migrate(): Promise<void> {
    return this.#mutex.run(async () => {
      if (!this.awaitsTie) return;
      const { anchor } = await this.#anchor.atUpgrade();
      const fences = georeferenceFences(this.limits.fences, anchor);
      this.#stored = { ...this.limits, fences, revision: this.revision };
      // A failed write already raises a problem, and the next start repeats the migration.
      await this.#document.save(this.#stored).catch(() => {});
    });
  }

  async change(
    { fences: given, ...numbers }: LimitsChange,
    ifRevision: number | undefined,
    deadline: Deadline,
  ): Promise<void> {
    if (given?.length) await Promise.all([this.#anchor.require(), this.migrate()]);
    await this.#mutex.run(async () => {
      await deadline.confirm();
      checkLimitsRevision(this.revision, ifRevision);
      const { current, history } = this.#anchor;
      // The site's fences follow no show, even if they were copied from one.
      const ofSite = given?.map(({ origin: _origin, movesWithShow: _movesWithShow, ...fence }) => fence);
      const fences = ofSite && this.#georeferencer.accept(ofSite, this.#stored.fences, current, history);
      const changed = changeLimits(this.limits, { ...numbers, fences });
      checkAltitudeOrder(changed, numbers);
      const next = { ...this.#stored, ...changed, revision: this.revision + 1 };
      await this.#document.save(next);
      this.#stored = next;
    });
  }
}
