import { isDeepStrictEqual } from "node:util";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { type StageStatus, StageStatusSchema, StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";

/** The stage's anchor, as the state service last told it. */
export class StageAnchor {
  point: GeoPoint | undefined;
  onChange: () => void = () => {};
  readonly #bus: Bus;

  constructor(bus: Bus) {
    this.#bus = bus;
    bus.subscribe(StageStatusSchema, (status) => this.#note(status));
  }

  /** An anchor that was set a moment ago may not have been published yet. While state is away, the last one holds. */
  async refresh(): Promise<void> {
    const status = await this.#bus.request(StateService.method.getStatus, {}).catch(() => undefined);
    if (status) this.#note(status);
  }

  #note({ anchor }: StageStatus): void {
    const point = anchor?.isSet
      ? { latitude: anchor.latitude, longitude: anchor.longitude, altitudeM: anchor.altitudeM }
      : undefined;
    if (isDeepStrictEqual(point, this.point)) return;
    this.point = point;
    this.onChange();
  }
}
