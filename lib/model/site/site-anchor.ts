import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { geoPoint } from "#contract/api/geo-schemas.ts";
import { FIRST_SITE_ID } from "#contract/limits/sites.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { type Anchor, SiteService, type StageStatus, StageStatusSchema, StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { StoredDocument } from "#runtime/storage/data-folder.ts";
import { bySite, ofFirstSite, withSite } from "./by-site.ts";

const FORMAT = 2;
/** Each site's anchors are newest first. */
const stored = z.object({ siteId: z.string(), siteSwitches: z.uint32(), anchors: bySite(z.array(geoPoint)) });
type Stored = z.infer<typeof stored>;
const NOTHING_STORED: Stored = { siteId: FIRST_SITE_ID, siteSwitches: 0, anchors: {} };
const format1 = z.array(geoPoint).transform((old): Stored => ({ ...NOTHING_STORED, anchors: ofFirstSite(old) }));

const MOST_ANCHORS = 100;
/** Well within the time of the request that waits for the answer. */
const ASK_MS = { heard: 300, unheard: 1000 };

interface AnchorAtUpgrade {
  anchor: GeoPoint | undefined;
  atMs: number;
}

/** The active site, its anchor and their history, for a service that stores georeferenced data. */
export class SiteAnchor {
  /** Unset while there is none, and until state is heard. */
  current: GeoPoint | undefined;
  isHeard = false;
  #stored: Stored;
  #epoch: string | undefined;
  readonly #bus: Bus;
  readonly #document: StoredDocument<Stored>;
  readonly #listeners: Array<() => void> = [];
  #atUpgrade: AnchorAtUpgrade | undefined;

  static async open({ bus, data }: Pick<ServiceContext, "bus" | "data">): Promise<SiteAnchor> {
    return new SiteAnchor(bus, await data.open("anchors.json", FORMAT, stored, { 1: format1 }));
  }

  private constructor(bus: Bus, document: StoredDocument<Stored>) {
    this.#bus = bus;
    this.#document = document;
    this.#stored = document.initial ?? NOTHING_STORED;
    bus.subscribe(StageStatusSchema, (status) => this.#hear(status));
  }

  /** Until state is heard, the site that was active when this service last heard it. */
  get siteId(): string {
    return this.#stored.siteId;
  }

  /** Added to a stored revision, it makes every edit from before a switch stale. */
  get siteSwitches(): number {
    return this.#stored.siteSwitches;
  }

  /** The active site's anchors, newest first, and then the other sites' last, since a show's fences pass through all. */
  get history(): GeoPoint[] {
    const { [this.siteId]: own = [], ...others } = this.#stored.anchors;
    return [...own, ...Object.values(others).flatMap((anchors) => anchors?.slice(0, 1) ?? [])];
  }

  /** The anchor to project by. After a reset this is still the last one, so that nothing moves. */
  get latest(): GeoPoint | undefined {
    return this.#stored.anchors[this.siteId]?.at(0);
  }

  /** Calls back when state is first heard, and whenever the site or its anchor changes. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Asks state, since a recent change may not have been published yet. While state is down, the anchor cannot move. */
  async refresh(): Promise<void> {
    const timeoutMs = this.isHeard ? ASK_MS.heard : ASK_MS.unheard;
    const status = await this.#bus.request(StateService.method.getStatus, {}, { timeoutMs }).catch(() => undefined);
    if (status) this.#hear(status);
  }

  /** The same, but a 503 if state has not been heard since this service started. */
  async require(): Promise<void> {
    await this.refresh();
    if (!this.isHeard) throw unheard();
  }

  /** The anchor of data that an earlier version stored in the stage frame. Rejects with a 503 while state is down. */
  async atUpgrade(): Promise<AnchorAtUpgrade> {
    if (this.#atUpgrade) return this.#atUpgrade;
    const asked = this.#bus.request(SiteService.method.getAnchorAtUpgrade, {}, { timeoutMs: ASK_MS.unheard });
    const answer = await asked.catch(() => undefined);
    if (!answer) throw unheard();
    this.#atUpgrade = { anchor: pointOf(answer.anchor), atMs: answer.atMs };
    return this.#atUpgrade;
  }

  #hear({ anchor, siteId, siteSwitches, epoch }: StageStatus): void {
    // An answer from before a switch may arrive after the status that announced it.
    if (epoch === this.#epoch && siteSwitches < this.siteSwitches) return;
    this.#epoch = epoch;
    const point = pointOf(anchor);
    const isSameSite = siteId === this.siteId && siteSwitches === this.siteSwitches;
    if (this.isHeard && isSameSite && isDeepStrictEqual(point, this.current)) return;
    this.isHeard = true;
    this.current = point;
    let { anchors } = this.#stored;
    if (point) {
      const isElsewhere = (each: GeoPoint): boolean =>
        each.latitude !== point.latitude || each.longitude !== point.longitude;
      anchors = withSite(
        anchors,
        siteId,
        [point, ...(anchors[siteId] ?? []).filter(isElsewhere)].slice(0, MOST_ANCHORS),
      );
    }
    const next = { siteId, siteSwitches, anchors };
    // Nobody waits for this, and a failure to store is already a problem.
    if (!isDeepStrictEqual(next, this.#stored)) this.#document.save(next).catch(() => {});
    this.#stored = next;
    for (const listener of this.#listeners) listener();
  }
}

export function pointOf(anchor: Anchor | undefined): GeoPoint | undefined {
  if (!anchor?.isSet) return undefined;
  return { latitude: anchor.latitude, longitude: anchor.longitude, altitudeM: anchor.altitudeM };
}

function unheard(): RequestFailure {
  return new RequestFailure(503, venueMessages.anchorNotHeard());
}
