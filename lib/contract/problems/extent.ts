// When an acknowledged problem has become worse, and needs an operator again.
import type { Problem } from "#proto";
import type { ProblemCode } from "./catalog.ts";

/** Their counts are running totals, which rise for as long as the same trouble lasts. */
const RUNNING_TOTALS: readonly string[] = [
  "parseErrors",
  "packetLoss",
  "mavlinkPacketLoss",
  "kernelDrops",
  "senderRefused",
  "outputLoop",
  "framesDropped",
  "oscRefused",
] satisfies ProblemCode[];

/** The parameters that name what a problem is about. The others are measurements and reasons. */
const NAMING_PARAMS = ["services", "backend", "name", "names", "fence", "files", "address", "target"];

/** How far a problem reaches. */
export interface Extent {
  count: number;
  /** Drones' ids, and the names of services, fences, files and the like. */
  subjects: Set<number | string>;
}

export function extentOf({ code, count, params }: Problem, droneIds: ArrayLike<number>): Extent {
  if (RUNNING_TOTALS.includes(code)) return { count: 1, subjects: new Set() };
  const names = NAMING_PARAMS.flatMap((param) => params[param]?.split(", ") ?? []);
  return { count, subjects: new Set([...Array.from(droneIds), ...names]) };
}

export function hasWorsened(before: Extent, now: Extent): boolean {
  return now.count > before.count || [...now.subjects].some((subject) => !before.subjects.has(subject));
}
