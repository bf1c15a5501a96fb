// Which drones a show or a rehearsal takes, for the checks of the hold and of id ranges.
import { json } from "node:stream/consumers";
import { slotTable } from "#contract/api/safety-schemas.ts";
import { rehearsedShowOf } from "#contract/api/simulator-schemas.ts";
import { permissionMessages } from "#contract/messages/gateway.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type Binding, BindingService, LibraryService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { askFilePort } from "#runtime/service/ask-file-port.ts";
import type { Actor } from "./actor.ts";

/** For requests that may have to read a show from disk, or wait for a write. */
export const ON_DISK = { timeoutMs: 60_000 };

/** The ids that the show plays under. */
export async function dronesOf(bus: Bus, id: string): Promise<Uint16Array> {
  return columnOf(Uint16Array, (await bus.request(LibraryService.method.getShowDrones, { id }, ON_DISK)).ids);
}

/** The ids that the show is compared and rehearsed under, by its slot table. */
export async function aircraftOf(bus: Bus, id: string): Promise<number[]> {
  return aircraftFor(bus, id, await dronesOf(bus, id));
}

/** The same, for a caller that has the show's `ids` already. */
export async function aircraftFor(bus: Bus, id: string, ids: Uint16Array): Promise<number[]> {
  const table = await askFilePort(bus, "sequencer", { to: "get-slots", query: { id }, body: {} });
  const aircraft = new Map(slotTable.parse(await json(table)).slots.map(({ slot, aircraftId }) => [slot, aircraftId]));
  return [...new Set(Array.from(ids, (slot) => aircraft.get(slot) ?? slot))];
}

export async function rehearsalBinding(bus: Bus): Promise<Binding | undefined> {
  return (await bus.request(BindingService.method.getOwnership, {})).bindings.find(rehearsedShowOf);
}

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
