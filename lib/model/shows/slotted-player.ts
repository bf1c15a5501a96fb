// Maps a show's drone ids (its slots) to the ids of the aircraft that fly them.

import type { Slot } from "#contract/api/safety-schemas.ts";
import { someOf } from "#contract/messages/general.ts";
import { slotTableMessages } from "#contract/messages/slot-table.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { changedPlayer, type Player, type Poses } from "../swarm/player.ts";

interface SlotAssignment {
  /** Ascending. */
  aircraftIds: Uint16Array;
  /** For each of those, its slot's row in the show. */
  rows: Uint32Array;
  /** Unlisted slots whose default aircraft (the same id) is assigned to another slot. */
  leftOut: number[];
}

/** Ignores entries for slots that the show no longer has. */
export function assignSlots(slotIds: Uint16Array, slots: readonly Slot[]): SlotAssignment {
  const listed = new Map(slots.map(({ slot, aircraftId }) => [slot, aircraftId]));
  const rowOf = new Map<number, number>();
  const leftOut: number[] = [];
  slotIds.forEach((slot, row) => {
    const aircraftId = listed.get(slot);
    if (aircraftId !== undefined) rowOf.set(aircraftId, row);
  });
  slotIds.forEach((slot, row) => {
    if (listed.has(slot)) return;
    if (rowOf.has(slot)) leftOut.push(slot);
    else rowOf.set(slot, row);
  });
  const aircraftIds = Uint16Array.from(rowOf.keys()).sort();
  return { aircraftIds, rows: Uint32Array.from(aircraftIds, (id) => rowOf.get(id) ?? 0), leftOut };
}

export function slotWarnings(slotIds: Uint16Array, slots: readonly Slot[]): CodedMessage[] {
  const known = new Set(slotIds);
  const gone = slots.map(({ slot }) => slot).filter((slot) => !known.has(slot));
  const { leftOut } = assignSlots(slotIds, slots);
  const warnings: CodedMessage[] = [];
  if (leftOut.length > 0) {
    warnings.push(slotTableMessages.slotsTakenByOthers({ slots: someOf(leftOut) }));
  }
  if (gone.length > 0) warnings.push(slotTableMessages.slotsNoLongerInShow({ slots: someOf(gone) }));
  return warnings;
}

/** The same show, under its aircraft's ids. Closing it closes `player`. */
export function slottedPlayer(player: Player, slots: readonly Slot[]): Player {
  if (slots.every(({ slot, aircraftId }) => slot === aircraftId)) return player;
  const { aircraftIds: ids, rows } = assignSlots(player.ids, slots);
  const positionsCm = new Float32Array(ids.length * 3);
  const attitudesDeg = new Float32Array(ids.length * 3);
  const colors = new Uint8Array(ids.length * 4);
  const reorder = (own: Poses): Poses => {
    const hasAttitudes = own.attitudesDeg.length > 0;
    gather(own.positionsCm, rows, 3, positionsCm);
    gather(own.colors, rows, 4, colors);
    if (hasAttitudes) gather(own.attitudesDeg, rows, 3, attitudesDeg);
    return { positionsCm, attitudesDeg: hasAttitudes ? attitudesDeg : own.attitudesDeg, colors };
  };
  return changedPlayer(player, reorder, ids);
}

function gather(from: ArrayLike<number>, rows: Uint32Array, width: number, to: Float32Array | Uint8Array): void {
  for (let row = 0; row < rows.length; row++) {
    for (let part = 0; part < width; part++) to[row * width + part] = from[rows[row] * width + part];
  }
}
