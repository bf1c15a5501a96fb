import { MAX_DRONES } from "#core/drones/columns.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Actor } from "./actor.ts";

/** Throws a 409 that names the first of these drones that is not the actor's. `of` says where it comes from. */
export function checkDroneRange({ name, droneIds }: Actor, ids: Iterable<number>, of = ""): void {
  if (droneIds === undefined) return;
  const isAllowed = new Uint8Array(MAX_DRONES);
  for (const id of parseIdRanges(droneIds)) isAllowed[id] = 1;
  for (const id of ids) {
    if (isAllowed[id]) continue;
    const detail = `Drone ${id}${of} is not among the drones of ${name} (${droneIds}). Keep to those, or ask an admin.`;
    throw new RequestFailure(409, detail, { bindingStatus: "rejected", reason: "range" });
  }
}
