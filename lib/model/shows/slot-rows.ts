import type { Slot } from "#contract/api/safety-schemas.ts";
import { located } from "#contract/messages/define-messages.ts";
import { slotTableMessages } from "#contract/messages/slot-table.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

const { slotTableRow, noSuchSlot, showHasNoSlots, slotListedTwice, aircraftListedTwice } = slotTableMessages;

/** Throws a 400 for an unknown slot, or a slot or an aircraft that comes twice. `nameOf` says where a row is. */
export function checkSlotRows(
  rows: readonly Slot[],
  slotIds: Uint16Array,
  nameOf = (index: number): CodedMessage => slotTableRow({ index, row: index + 1 }),
): void {
  const known = new Set(slotIds);
  const [rowOfSlot, rowOfAircraft] = [new Map<number, number>(), new Map<number, number>()];
  rows.forEach(({ slot, aircraftId }, row) => {
    const refusal = (fault: CodedMessage): RequestFailure => new RequestFailure(400, located(nameOf(row), fault));
    if (known.size === 0) throw refusal(showHasNoSlots({ slot }));
    if (!known.has(slot)) throw refusal(noSuchSlot({ slot, first: slotIds[0], last: slotIds[slotIds.length - 1] }));
    const [sameSlot, sameAircraft] = [rowOfSlot.get(slot), rowOfAircraft.get(aircraftId)];
    if (sameSlot !== undefined) throw refusal(slotListedTwice({ slot, other: nameOf(sameSlot) }));
    if (sameAircraft !== undefined) {
      throw refusal(aircraftListedTwice({ aircraftId, slot: rows[sameAircraft].slot, other: nameOf(sameAircraft) }));
    }
    rowOfSlot.set(slot, row);
    rowOfAircraft.set(aircraftId, row);
  });
}
