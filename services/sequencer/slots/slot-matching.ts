// Assigns drones to take-off positions. If the whole grid is offset, each drone is nearest to its neighbour's slot,
// so the common translation is estimated and removed first.
import { GroundGrid } from "#engines/registration/ground-grid.ts";

const LEAST_SPACING_CM = 10;
/** The translation search: seed slots, candidate drones per seed, and the sample and iterations that refine each. */
const SEED_SLOTS = 7;
const CANDIDATES_PER_SEED = 9;
const SAMPLE_SIZE = 256;
const REFINEMENTS = 3;
/** A larger translation must score this much higher (1 is a perfectly matched drone) to win. */
const MARGIN = 0.5;

/** Positions are north, east and up for each slot and drone. */
export interface MatchOrder {
  slotsCm: Float32Array;
  dronesCm: Float32Array;
  /** The largest horizontal distance between a drone and its slot. */
  maxDistanceCm: number;
}

type Shift = [northCm: number, eastCm: number];

export interface Matching {
  /** For each slot, its drone's row, or −1. */
  droneRows: Int32Array;
  /** From the slots to the drones. */
  shiftCm: Shift;
}

export function matchSlots(order: MatchOrder): Matching {
  const { slotsCm, dronesCm, maxDistanceCm } = order;
  const droneRows = new Int32Array(slotsCm.length / 3).fill(-1);
  const slots = [...droneRows.keys()].filter((slot) => !Number.isNaN(slotsCm[slot * 3]));
  const spacingCm = spacingOf(slotsCm, slots, maxDistanceCm);
  const shiftCm = commonShift(order, slots, spacingCm);
  const isTaken = new Uint8Array(dronesCm.length / 3);
  const furthestCm = maxDistanceCm + Math.hypot(...shiftCm);

  // Close pairs first, so that a slot whose drone is missing cannot take its neighbour's.
  for (let reachCm = spacingCm / 2, isLast = false; !isLast; reachCm *= 2) {
    isLast = reachCm >= furthestCm;
    const grid = new GroundGrid(dronesCm, reachCm);
    const nearestFree = (slot: number): number =>
      nearestTo(grid, slotsCm, slot, shiftCm, (drone) => {
        return !isTaken[drone] && Math.hypot(...shiftBetween(order, slot, drone)) <= maxDistanceCm;
      });
    const claims = slots.flatMap((slot) =>
      droneRows[slot] < 0 && nearestFree(slot) >= 0 ? [{ slot, distanceCm: grid.distanceCm }] : [],
    );
    for (const { slot } of claims.sort((a, b) => a.distanceCm - b.distanceCm)) {
      droneRows[slot] = nearestFree(slot);
      if (droneRows[slot] >= 0) isTaken[droneRows[slot]] = 1;
    }
  }
  return { droneRows, shiftCm };
}

/** The median distance between neighbouring slots, capped at twice `maxDistanceCm`. */
function spacingOf(slotsCm: Float32Array, slots: number[], maxDistanceCm: number): number {
  const grid = new GroundGrid(slotsCm, maxDistanceCm * 2);
  const gapsCm = Float64Array.from(sampleOf(slots, SAMPLE_SIZE), (slot) => {
    nearestTo(grid, slotsCm, slot, [0, 0], (other) => other !== slot);
    return grid.distanceCm;
  });
  return Math.max(gapsCm.sort()[gapsCm.length >> 1] ?? 0, LEAST_SPACING_CM);
}

/** The candidate translation that puts the most slots on drones. */
function commonShift(order: MatchOrder, slots: number[], spacingCm: number): Shift {
  const { slotsCm, dronesCm, maxDistanceCm } = order;
  const [wide, close] = [new GroundGrid(dronesCm, maxDistanceCm), new GroundGrid(dronesCm, spacingCm / 2)];
  const sample = sampleOf(slots, SAMPLE_SIZE);
  const shifts: Shift[] = [];
  for (const slot of sampleOf(slots, SEED_SLOTS)) {
    const tried: number[] = [];
    while (tried.length < CANDIDATES_PER_SEED) {
      const drone = nearestTo(wide, slotsCm, slot, [0, 0], (other) => !tried.includes(other));
      if (drone < 0) break;
      tried.push(drone);
      const shift = refined(order, close, sample, shiftBetween(order, slot, drone));
      const isKnown = shifts.some(([north, east]) => Math.hypot(north - shift[0], east - shift[1]) < spacingCm / 8);
      if (!isKnown) shifts.push(shift);
    }
  }

  const fitOf = (shift: Shift): number =>
    slots.reduce((fit, slot) => {
      nearestTo(close, slotsCm, slot, shift);
      return fit + 1 - (close.distanceCm / (spacingCm / 2)) ** 2;
    }, 0);
  let best = { shift: [0, 0] as Shift, fit: fitOf([0, 0]) };
  for (const shift of shifts.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))) {
    const fit = fitOf(shift);
    if (fit > best.fit + MARGIN) best = { shift, fit };
  }
  return best.shift;
}

function refined(order: MatchOrder, grid: GroundGrid, slots: number[], first: Shift): Shift {
  let shift = first;
  for (let round = 0; round < REFINEMENTS; round++) {
    const found = slots.flatMap((slot) => {
      const drone = nearestTo(grid, order.slotsCm, slot, shift);
      return drone < 0 ? [] : [shiftBetween(order, slot, drone)];
    });
    const meanOf = (axis: number): number => found.reduce((sum, each) => sum + each[axis], 0) / found.length;
    if (found.length > 0) shift = [meanOf(0), meanOf(1)];
  }
  return shift;
}

function nearestTo(
  grid: GroundGrid,
  slotsCm: Float32Array,
  slot: number,
  [northCm, eastCm]: Shift,
  isAllowed?: (row: number) => boolean,
): number {
  return grid.nearest(slotsCm[slot * 3] + northCm, slotsCm[slot * 3 + 1] + eastCm, slotsCm[slot * 3 + 2], isAllowed);
}

function shiftBetween({ slotsCm, dronesCm }: MatchOrder, slot: number, drone: number): Shift {
  return [dronesCm[drone * 3] - slotsCm[slot * 3], dronesCm[drone * 3 + 1] - slotsCm[slot * 3 + 1]];
}

function sampleOf(slots: number[], most: number): number[] {
  const count = Math.min(most, slots.length);
  return Array.from({ length: count }, (_, nth) => slots[Math.floor(((nth + 0.5) * slots.length) / count)]);
}
