import type { Placement } from "#contract/api/show-schemas.ts";
import { type Motion, placedPlayer, stageFromShow, UNPLACED } from "#model/shows/placement.ts";
import type { Player } from "#model/swarm/player.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { StageAnchor } from "./stage-anchor.ts";

/** Says where a placement puts a show on the stage. One with a GPS origin depends on the anchor. */
export class ShowPlacer {
  readonly #anchor: StageAnchor;

  constructor(bus: Bus, onAnchorChange: () => void) {
    this.#anchor = new StageAnchor(bus);
    this.#anchor.onChange = onAnchorChange;
  }

  /** By the anchor that was heard last. Unset if it needs one and there is none. */
  knownMotionOf(placement: Placement = UNPLACED): Motion | undefined {
    return placement.origin && !this.#anchor.point ? undefined : stageFromShow(placement, this.#anchor.point);
  }

  /** Asks for the anchor if it needs one, and throws a 409 if there is none. */
  async motionOf(placement: Placement = UNPLACED): Promise<Motion> {
    if (placement.origin) await this.#anchor.refresh();
    return stageFromShow(placement, this.#anchor.point);
  }

  /** Throws as `motionOf` does. */
  async playerPlacerOf(placement: Placement = UNPLACED): Promise<(own: Player) => Player> {
    await this.motionOf(placement);
    const anchor = this.#anchor.point;
    return (own) => placedPlayer(own, placement, anchor);
  }
}
