import { type HealthGroup, healthById } from "#contract/health/fleet-health.ts";
import type { Owners } from "./owners.ts";

/** The health of the drones that are drawn. A drone that is in no group has none that is known. */
export interface PictureHealth {
  groups: readonly HealthGroup[];
  of(id: number): HealthGroup | undefined;
  /** Whether the roster's telemetry holds for it. The live roster outlasts an outage, and has hidden aircraft too. */
  hasTelemetry(id: number): boolean;
  /** A list for each group that has a fault. */
  faultIds: Uint16Array[];
}

/** Leaves out the aircraft whose ids a backend drives: what is drawn for them is a replay or a simulation. */
export function pictureHealthOf(present: readonly HealthGroup[], { ofId }: Pick<Owners, "ofId">): PictureHealth {
  const groups = present
    .map((group) => ({ ...group, ids: group.ids.filter((id) => ofId[id] === 0) }))
    .filter(({ ids }) => ids.length > 0);
  const faultIds = groups.filter(({ state }) => state === "fault").map(({ ids }) => ids);
  const of = healthById(groups);
  return { groups, of, hasTelemetry: (id) => !!of(id), faultIds };
}

/** Those that report no health, such as LDLink's, are unknown too. */
export function countUnknown(present: readonly HealthGroup[], aircraftCount: number): number {
  let [judged, unknown] = [0, 0];
  for (const { state, ids } of present) {
    if (state === "unknown") unknown += ids.length;
    else judged += ids.length;
  }
  return Math.max(unknown, aircraftCount - judged);
}
