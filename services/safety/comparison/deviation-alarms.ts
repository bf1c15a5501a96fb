import { MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";
import type { Deviations } from "./deviations.ts";

/** Debouncing: how long a condition must last to add a drone to a problem, and to be absent to remove it. */
const DEBOUNCE_MS = { raise: 500, clear: 1000 };
/** Hysteresis: a drone that is off its plan recovers only within this share of the threshold. */
const CLEAR_SHARE = 0.9;
/** After a start or a seek, no drone joins a problem for this long: the operator may still be lining the clock up. */
const GRACE_MS = 1500;

/** The drones of one problem, debounced. */
class DebouncedSet {
  readonly #isMember = new Uint8Array(MAX_DRONES);
  readonly #isMarked = new Uint8Array(MAX_DRONES);
  /** Since when each drone's condition has disagreed with its membership; NaN while it agrees. */
  readonly #sinceMs = new Float64Array(MAX_DRONES).fill(Number.NaN);

  has(id: number): boolean {
    return this.#isMember[id] === 1;
  }

  mark(id: number): void {
    this.#isMarked[id] = 1;
  }

  /** Takes the marks made since the last call, and returns the members. */
  settle(nowMs: number, mayJoin: boolean): Uint16Array {
    const members = idsWhere((id) => {
      const isMember = this.#isMember[id];
      if (this.#isMarked[id] === isMember || !(isMember || mayJoin)) this.#sinceMs[id] = Number.NaN;
      else if (Number.isNaN(this.#sinceMs[id])) this.#sinceMs[id] = nowMs;
      else if (nowMs - this.#sinceMs[id] >= (isMember ? DEBOUNCE_MS.clear : DEBOUNCE_MS.raise)) {
        this.#isMember[id] ^= 1;
        this.#sinceMs[id] = Number.NaN;
      }
      return this.#isMember[id] === 1;
    });
    this.#isMarked.fill(0);
    return members;
  }
}

type AlarmedDrones = Record<"offPlanIds" | "missingIds", Uint16Array>;

/** Decides which drones are a problem, so that neither a glitch nor a drone at the threshold makes one flicker. */
export class DeviationAlarms {
  readonly #offPlan = new DebouncedSet();
  readonly #missing = new DebouncedSet();
  #graceEndMs = Number.NEGATIVE_INFINITY;

  noteCut(nowMs: number): void {
    this.#graceEndMs = nowMs + GRACE_MS;
  }

  judge({ ids, deviationsM, missingIds }: Deviations, maxDeviationM: number, nowMs: number): AlarmedDrones {
    const offPlan = this.#offPlan;
    for (let i = 0; i < ids.length; i++) {
      if (deviationsM[i] > maxDeviationM * (offPlan.has(ids[i]) ? CLEAR_SHARE : 1)) offPlan.mark(ids[i]);
    }
    for (const id of missingIds) this.#missing.mark(id);
    const mayJoin = nowMs >= this.#graceEndMs;
    return { offPlanIds: offPlan.settle(nowMs, mayJoin), missingIds: this.#missing.settle(nowMs, mayJoin) };
  }
}
