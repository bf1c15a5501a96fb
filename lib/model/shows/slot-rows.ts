import type { Slot } from "#contract/api/safety-schemas.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

/** Throws a 400 for an unknown slot, or a slot or an aircraft that comes twice. `nameOf` says where a row is. */
export function checkSlotRows(rows: readonly Slot[], slotIds: Uint16Array, nameOf: (row: number) => string): void {
  const known = new Set(slotIds);
  const [rowOfSlot, rowOfAircraft] = [new Map<number, number>(), new Map<number, number>()];
  rows.forEach(({ slot, aircraftId }, row) => {
    const refuse = (fault: string): never => {
      throw new RequestFailure(400, `${nameOf(row)}: ${fault}`);
    };
    if (!known.has(slot)) {
      const range =
        slotIds.length > 0 ? `Its slots are its drone ids, ${slotIds[0]} to ${slotIds.at(-1)}.` : "It is empty.";
      refuse(`the show has no slot ${slot}. ${range}`);
    }
    const [sameSlot, sameAircraft] = [rowOfSlot.get(slot), rowOfAircraft.get(aircraftId)];
    if (sameSlot !== undefined) refuse(`slot ${slot} is listed already (${nameOf(sameSlot)}). List each slot once.`);
    if (sameAircraft !== undefined) {
      const other = `slot ${rows[sameAircraft].slot} already (${nameOf(sameAircraft)})`;
      refuse(`aircraft ${aircraftId} flies ${other}. Give each aircraft one slot.`);
    }
    rowOfSlot.set(slot, row);
    rowOfAircraft.set(aircraftId, row);
  });
}
