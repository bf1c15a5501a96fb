import type { Slot } from "#contract/api/safety-schemas.ts";
import { MOST_PINS, type Pin } from "#contract/limits/pins.ts";

type IdOf = (droneId: number) => number | undefined;

/** A pin whose drone has no other id goes. */
export function convertedPins(pins: readonly Pin[], idOf: IdOf): Pin[] {
  return pins.flatMap((pin) => {
    const droneId = idOf(pin.droneId);
    return droneId === undefined ? [] : { ...pin, droneId };
  });
}

/** Between a show's ids and its aircraft's. An id that is in no slot stands for itself, unless a slot has taken that. */
export function slotMapping(slots: readonly Slot[] = []): { aircraftOf: IdOf; slotOf: IdOf } {
  const aircraft = new Map(slots.map(({ slot, aircraftId }) => [slot, aircraftId]));
  const flown = new Map(slots.map(({ slot, aircraftId }) => [aircraftId, slot]));
  return {
    aircraftOf: (id) => aircraft.get(id) ?? (flown.has(id) ? undefined : id),
    slotOf: (id) => flown.get(id) ?? (aircraft.has(id) ? undefined : id),
  };
}

/** A show's pins, and then as many of a browser's as are of other drones and fit. A browser's inset comes first. */
export function joinedPins(ofShow: readonly Pin[], own: readonly Pin[], most = MOST_PINS): Pin[] {
  const others = own.filter((pin) => !ofShow.some(({ droneId }) => droneId === pin.droneId));
  const added = others.slice(0, most - ofShow.length);
  const hasInset = added.some(({ isInset }) => isInset);
  return [...ofShow.map((pin) => (hasInset && pin.isInset ? { ...pin, isInset: false } : pin)), ...added];
}
