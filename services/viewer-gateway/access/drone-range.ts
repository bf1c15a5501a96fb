import { permissionMessages } from "#contract/messages/gateway.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Actor } from "./actor.ts";

/** Throws a 409 that names the first of these drones that is not the actor's. `show` is the name of theirs. */
export function checkDroneRange({ name, droneIds }: Actor, ids: Iterable<number>, show?: string): void {
  if (droneIds === undefined) return;
  const isAllowed = new Uint8Array(MAX_DRONES);
  for (const id of parseIdRanges(droneIds)) isAllowed[id] = 1;
  for (const id of ids) {
    if (isAllowed[id]) continue;
    const params = { id, name, droneIds };
    const reason =
      show === undefined
        ? permissionMessages.droneOutOfRange(params)
        : permissionMessages.showDroneOutOfRange({ ...params, show });
    throw new RequestFailure(409, reason, { bindingStatus: "rejected", reason: "range" });
  }
}
