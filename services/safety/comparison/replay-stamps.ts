import { MAX_DRONES } from "#core/drones/columns.ts";
import type { TimedSwarm } from "./deviations.ts";

/** A position that has not changed for this long belongs to a stationary drone, and counts as current. */
const LONGEST_GAP_MS = 1100;

/**
 * A recording repeats each drone's last position in every frame, as if it were new. This dates a position by when it
 * first appeared, or an aircraft that reported twice a second would trail its plan.
 */
export class ReplayStamps {
  readonly #positionsCm = new Int32Array(MAX_DRONES * 3);
  readonly #movedAtMs = new Float64Array(MAX_DRONES).fill(Number.NaN);
  readonly #stamps = new Uint32Array(MAX_DRONES);

  forget(): void {
    this.#movedAtMs.fill(Number.NaN);
  }

  /** The swarm with stamps in show time, which `showMsOf` gives for one of its own. They last until the next call. */
  restamp({ ids, positionsCm, placedAtMs }: TimedSwarm, showMsOf: (stamp: number) => number): TimedSwarm {
    const knownCm = this.#positionsCm;
    const movedAtMs = this.#movedAtMs;
    const stride = placedAtMs.length === 1 ? 0 : 1;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const atMs = showMsOf(placedAtMs[row * stride]);
      let isNew = Number.isNaN(movedAtMs[id]);
      for (let axis = 0; axis < 3; axis++) {
        isNew ||= knownCm[id * 3 + axis] !== positionsCm[row * 3 + axis];
        knownCm[id * 3 + axis] = positionsCm[row * 3 + axis];
      }
      if (isNew) movedAtMs[id] = atMs;
      this.#stamps[row] = atMs - movedAtMs[id] > LONGEST_GAP_MS ? atMs : movedAtMs[id];
    }
    return { ids, positionsCm, placedAtMs: this.#stamps.subarray(0, ids.length), offsetMs: 0 };
  }
}
