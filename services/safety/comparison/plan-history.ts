import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { columnOf } from "#core/drones/columns.ts";
import type { Plan } from "#proto";

/** Between plans this far apart, a straight line is within a centimetre of a path that accelerates at 4 m/s². */
const KEEP_EVERY_MS = 100;
const KEEP_FOR_MS = POSITION_STALE_MS + 500;

interface Moment {
  atMs: number;
  positionsCm: Float32Array;
}

/** The plan over the last seconds, so that each position is compared with the plan of the moment it was sampled. */
export class PlanHistory {
  readonly ids: Uint16Array;
  readonly #isInShowTime: boolean;
  #latest: Plan;
  #latestAtMs: number;
  #velocitiesCmPerS: Float32Array | undefined;
  /** Oldest first. The last is always the latest plan. */
  readonly #moments: Moment[] = [];

  /** Times are those of a running clock, unless `isInShowTime`. */
  constructor(plan: Plan, atMs: number, isInShowTime: boolean) {
    this.#isInShowTime = isInShowTime;
    this.ids = columnOf(Uint16Array, plan.ids);
    this.#latest = plan;
    this.#latestAtMs = atMs;
    this.add(plan, atMs);
  }

  get latest(): Plan {
    return this.#latest;
  }

  /** False after a seek, an edit or a change of show, across which there is no path. */
  isContinuedBy({ showId, cuts, ids }: Plan): boolean {
    const latest = this.#latest;
    return showId === latest.showId && cuts === latest.cuts && Buffer.compare(ids, latest.ids) === 0;
  }

  add(plan: Plan, atMs: number): void {
    const moments = this.#moments;
    const [before, last] = moments.slice(-2);
    if (last && last.atMs - before.atMs < KEEP_EVERY_MS) moments.pop();
    moments.push({ atMs, positionsCm: columnOf(Float32Array, plan.positionsCm, this.ids.length * 3) });
    while (moments.length > 2 && atMs - moments[1].atMs > KEEP_FOR_MS) moments.shift();
    this.#latest = plan;
    this.#latestAtMs = atMs;
    this.#velocitiesCmPerS = undefined;
  }

  /** Whether the show has the drone of this row now. */
  has(row: number): boolean {
    return !Number.isNaN(this.#moments[this.#moments.length - 1].positionsCm[row * 3]);
  }

  /** Writes where the drone of this row belonged at a moment. */
  positionAt(row: number, atMs: number, intoCm: Float64Array): void {
    const moments = this.#moments;
    let next = moments.length - 1;
    const latestCm = moments[next].positionsCm;
    if (atMs < this.#latestAtMs && atMs >= moments[0].atMs) {
      while (moments[next - 1].atMs > atMs) next--;
      const from = moments[next - 1];
      const to = moments[next];
      const share = (atMs - from.atMs) / (to.atMs - from.atMs);
      for (let axis = 0, i = row * 3; axis < 3; axis++, i++) {
        intoCm[axis] = from.positionsCm[i] + (to.positionsCm[i] - from.positionsCm[i]) * share;
      }
      if (!Number.isNaN(intoCm[0])) return;
    }
    // Newer than the latest plan, older than the last seek, or from before the drone joined the show.
    this.#velocitiesCmPerS ??= columnOf(Float32Array, this.#latest.velocitiesCmPerS, latestCm.length);
    const showS = ((atMs - this.#latestAtMs) / 1000) * (this.#isInShowTime ? 1 : this.#latest.rate);
    for (let axis = 0, i = row * 3; axis < 3; axis++, i++)
      intoCm[axis] = latestCm[i] + this.#velocitiesCmPerS[i] * showS;
  }
}
