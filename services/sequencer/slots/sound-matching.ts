import { Aligner } from "#engines/registration/aligner.ts";
import { fitFleet } from "#engines/registration/fit-fleet.ts";
import { placedRows, pointsAt } from "#engines/registration/points.ts";
import { type Matching, type MatchOrder, matchSlots } from "./slot-matching.ts";

/** Where no fit is found, the share of the matched drones that must stand close to their slots. */
const CLOSE_SHARE = 0.6;

/**
 * Matches slots as the show is placed. A grid that is turned, or a row off, still has a drone near most slots, so
 * `isSound` says whether a fit that is free to turn and shift the show gives the drones the same slots.
 */
export function matchSlotsSoundly(order: MatchOrder): Matching & { isSound: boolean } {
  const matching = matchSlots(order);
  const { droneRows, shiftCm } = matching;
  const rows = placedRows(order.slotsCm);
  const [slotsCm, fleetCm] = [pointsAt(order.slotsCm, rows), order.dronesCm];
  const pairs = rows.flatMap((row, slot) => (droneRows[row] < 0 ? [] : [{ slot, drone: droneRows[row] }]));
  if (pairs.length === 0) return { ...matching, isSound: false };

  const result = fitFleet({
    slotsCm,
    fleetCm,
    slotHeadingsDeg: new Float32Array(rows.length),
    fleetHeadingsDeg: new Float32Array(fleetCm.length / 3).fill(Number.NaN),
    present: { turnDeg: 0, shiftCm: [...shiftCm, 0] },
  });
  if ("candidates" in result) {
    const isSound = result.candidates.some(({ slotRows }) => {
      const known = pairs.filter(({ drone }) => slotRows[drone] >= 0);
      return known.length > 0 && known.every(({ slot, drone }) => slotRows[drone] === slot);
    });
    return { ...matching, isSound };
  }
  const { closeCm } = new Aligner(slotsCm, fleetCm);
  const close = pairs.filter(({ slot, drone }) => {
    const offCm = shiftCm.map((cm, axis) => fleetCm[drone * 3 + axis] - slotsCm[slot * 3 + axis] - cm);
    return Math.hypot(...offCm) <= closeCm;
  });
  return { ...matching, isSound: result.kind !== "mirrored" && close.length >= pairs.length * CLOSE_SHARE };
}
