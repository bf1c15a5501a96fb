// A show's or recording's limits, slots and drop zone. Changing them does not raise the show's revision.
import { z } from "zod";
import { type DropZoneSetting, dropZoneSetting } from "#contract/api/drop-zone-schemas.ts";
import { limitsInForce } from "#contract/api/limit-schemas.ts";
import { volumesRequest } from "#contract/api/permit-schemas.ts";
import { type Slot, slot } from "#contract/api/safety-schemas.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";

/** Only the limits that were set. `awaitsTie` marks fences from a released version, not yet georeferenced. */
const storedLimits = limitsInForce.partial().extend({
  awaitsTie: z.boolean().optional(),
  revision: z.uint32().optional(),
});
export type StoredLimits = z.infer<typeof storedLimits>;

export const showSettings = z
  .object({ limits: storedLimits, slots: z.array(slot), dropZone: dropZoneSetting, permit: volumesRequest })
  .partial();
export type ShowSettings = z.infer<typeof showSettings>;

/** Renumbers slots by `shift`, so that each aircraft keeps its path when the show is renumbered. */
export function shiftSlots(slots: Slot[], shift: number): Slot[] {
  const shifted = slots.map(({ slot, aircraftId }) => ({ slot: slot + shift, aircraftId }));
  return shifted.filter(({ slot }) => slot >= 0 && slot < MAX_DRONES);
}

/** For a copy of the show at `revision`. The copy begins at revision 1, and a zone that was outdated stays so. */
export function dropZoneForCopy({ conditions, found }: DropZoneSetting, revision: number): DropZoneSetting {
  return { conditions, found: found && { ...found, revision: found.revision === revision ? 1 : 0 } };
}
