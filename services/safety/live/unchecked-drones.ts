import type { UncheckedCause } from "#engines/safety/frames/frame.ts";
import { RecentDrones } from "./recent-drones.ts";

/** The problem that each cause raises. */
const PROBLEM_OF = {
  notHeard: "dronesUnchecked",
  positionFrozen: "dronesUnchecked",
  swarmJumped: "dronesUnchecked",
  distanceUncertain: "distanceUncertain",
  boundaryUncertain: "dronesUnchecked",
  beyondTerrain: "beyondTerrain",
  tooDense: "safetyOverloaded",
  tooSlow: "safetyOverloaded",
} as const satisfies Record<UncheckedCause, string>;
const CLEARS_AFTER_MS = {
  dronesUnchecked: 2000,
  distanceUncertain: 2000,
  beyondTerrain: 2000,
  safetyOverloaded: 10_000,
} as const;
type Code = keyof typeof CLEARS_AFTER_MS;
export const UNCHECKED_PROBLEMS: readonly Code[] = [...new Set(Object.values(PROBLEM_OF))];

export interface UncheckedSummary {
  code: Code;
  /** Ascending. */
  droneIds: Uint16Array;
  /** The longest that one of them went unchecked at a time. */
  longestS: number;
}

/** The drones that have lately not been checked. */
export class UncheckedDrones {
  readonly #drones = new Map<Code, RecentDrones>();

  see(cause: UncheckedCause, id: number, forS: number, nowMs: number): void {
    const drones = this.#drones.get(PROBLEM_OF[cause]) ?? new RecentDrones();
    if (drones.count === 0) this.#drones.set(PROBLEM_OF[cause], drones);
    drones.see(id, forS, nowMs);
  }

  review(nowMs: number): UncheckedSummary[] {
    return [...this.#drones].flatMap(([code, drones]) => {
      const droneIds = drones.keepSince(nowMs - CLEARS_AFTER_MS[code]);
      const longestS = [...droneIds].reduce((mostS, id) => Math.max(mostS, drones.highest[id]), 0);
      return droneIds.length > 0 ? [{ code, droneIds, longestS }] : [];
    });
  }
}
