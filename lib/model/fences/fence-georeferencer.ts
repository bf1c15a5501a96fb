import type { Fence } from "#contract/limits/safety-limits.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { acceptFences } from "./georeference.ts";

const MOST_REPLACED = 200;

/** Georeferences the fences of each change. It remembers replaced ones, since a client may edit a stale copy. */
export class FenceGeoreferencer {
  #replaced: Fence[] = [];

  /** `anchors` are those that earlier answers were placed by, newest first. */
  accept(given: Fence[], held: Fence[], anchor: GeoPoint | undefined, anchors: readonly GeoPoint[]): Fence[] {
    const fences = [...held.filter(({ pointsGeo }) => pointsGeo), ...this.#replaced];
    const accepted = acceptFences(given, anchor, { anchors, fences });
    this.#replaced = fences.slice(0, MOST_REPLACED);
    return accepted;
  }
}
