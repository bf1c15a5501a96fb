import { isDeepStrictEqual } from "node:util";
import type { Placement } from "#contract/api/show-schemas.ts";
import { FIRST_SITE_ID } from "#contract/limits/sites.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { type Motion, stageFromShow, UNPLACED } from "#model/shows/placement.ts";
import { type StageStatus, StageStatusSchema, StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";

export interface ActiveSite {
  siteId: string;
  anchor: GeoPoint | undefined;
}

/** Turns a show's placement into its transform to the stage frame, which for a GPS origin depends on the anchor. */
export class ShowPlacer {
  readonly #bus: Bus;
  readonly #onAnchorChange: () => void;
  #anchor: GeoPoint | undefined;
  #siteId = FIRST_SITE_ID;

  constructor(bus: Bus, onAnchorChange: () => void) {
    this.#bus = bus;
    this.#onAnchorChange = onAnchorChange;
    bus.subscribe(StageStatusSchema, this.#onStatus);
  }

  /** By the last known anchor. Unset if it needs one and there is none. */
  knownMotionOf(placement: Placement = UNPLACED): Motion | undefined {
    return placement.origin && !this.#anchor ? undefined : stageFromShow(placement, this.#anchor);
  }

  /** Asks state for the anchor, which may not be published yet. Throws a 409 if it needs one and there is none. */
  async motionOf(placement: Placement = UNPLACED): Promise<Motion> {
    return stageFromShow(placement, placement.origin ? await this.anchor() : this.#anchor);
  }

  /** The last known one, if state does not answer. */
  async anchor(): Promise<GeoPoint | undefined> {
    await this.#bus.request(StateService.method.getStatus, {}).then(this.#onStatus, () => {});
    return this.#anchor;
  }

  /** The active site, which is the last known one too if state does not answer. */
  async site(): Promise<ActiveSite> {
    return { anchor: await this.anchor(), siteId: this.#siteId };
  }

  readonly #onStatus = ({ anchor, siteId }: StageStatus): void => {
    this.#siteId = siteId;
    const point = anchor?.isSet
      ? { latitude: anchor.latitude, longitude: anchor.longitude, altitudeM: anchor.altitudeM }
      : undefined;
    if (isDeepStrictEqual(point, this.#anchor)) return;
    this.#anchor = point;
    this.#onAnchorChange();
  };
}
