import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { geoPoint } from "#contract/api/geo-schemas.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { type Anchor, SiteService, type StageStatus, StageStatusSchema, StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { StoredDocument } from "#runtime/storage/data-folder.ts";

const FORMAT = 1;
const MOST_ANCHORS = 100;
/** Well within the time of the request that waits for the answer. */
const ASK_MS = { heard: 300, unheard: 1000 };

interface AnchorAtUpgrade {
  anchor: GeoPoint | undefined;
  atMs: number;
}

/** The anchor and its history, for a service that stores georeferenced data. */
export class SiteAnchor {
  /** Unset while there is none, and until state is heard. */
  current: GeoPoint | undefined;
  isHeard = false;
  /** Newest first, and kept across a restart. */
  history: GeoPoint[];
  readonly #bus: Bus;
  readonly #document: StoredDocument<GeoPoint[]>;
  readonly #listeners: Array<() => void> = [];
  #atUpgrade: AnchorAtUpgrade | undefined;

  static async open({ bus, data }: Pick<ServiceContext, "bus" | "data">): Promise<SiteAnchor> {
    return new SiteAnchor(bus, await data.open("anchors.json", FORMAT, z.array(geoPoint)));
  }

  private constructor(bus: Bus, document: StoredDocument<GeoPoint[]>) {
    this.#bus = bus;
    this.#document = document;
    this.history = document.initial ?? [];
    bus.subscribe(StageStatusSchema, (status) => this.#hear(status));
  }

  /** The anchor to project by. After a reset this is still the last one, so that nothing moves. */
  get latest(): GeoPoint | undefined {
    return this.history.at(0);
  }

  /** Calls back when state is first heard, and whenever the anchor changes. */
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

  #hear({ anchor }: StageStatus): void {
    const point = pointOf(anchor);
    if (this.isHeard && isDeepStrictEqual(point, this.current)) return;
    this.isHeard = true;
    this.current = point;
    if (point && !isDeepStrictEqual(point, this.latest)) {
      const others = this.history.filter(
        (each) => each.latitude !== point.latitude || each.longitude !== point.longitude,
      );
      this.history = [point, ...others].slice(0, MOST_ANCHORS);
      // Nobody waits for this, and a failure to store is already a problem.
      this.#document.save(this.history).catch(() => {});
    }
    for (const listener of this.#listeners) listener();
  }
}

function pointOf(anchor: Anchor | undefined): GeoPoint | undefined {
  if (!anchor?.isSet) return undefined;
  return { latitude: anchor.latitude, longitude: anchor.longitude, altitudeM: anchor.altitudeM };
}

function unheard(): RequestFailure {
  return new RequestFailure(503, venueMessages.anchorNotHeard());
}
