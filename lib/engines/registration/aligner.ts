import { GroundGrid } from "./ground-grid.ts";
import { centroidOf, latticeSteps, rowsOf, scatteredRows, spacingOf, turned, type Vector } from "./points.ts";

/** In spacings: an aircraft is paired within the reach, which keeps it off the next slot, and counts as evidence if close. */
const [REACH, CLOSE] = [0.45, 0.3];
/** Slots that are further apart do not excuse a larger error. */
const WIDEST_SPACING_CM = 800;
/** The natural logarithm of the odds by which an aircraft must be on its slot, and not off the empty one beside it. */
const SURE_LOG_ODDS = 9;
const MOST_REFINEMENTS = 12;
/** The search for shifts: seeds times slots, the first sample of aircraft, and how many shifts it ends with. */
const [SEED_BUDGET, LEAST_SEEDS, MOST_SEEDS, FIRST_SAMPLE, SHIFTS] = [30_000, 4, 12, 6, 24];

/** The slots are turned clockwise about their centroid, which is then put at `centreCm`. */
export interface Pose {
  turnRad: number;
  centreCm: Vector;
}

export interface Alignment extends Pose {
  /** For each aircraft, its slot's row or −1, and how far it is from it. */
  slotRows: Int32Array;
  distancesCm: Float32Array;
  paired: number;
  close: number;
  /** Root mean square, over the pairs. */
  residualCm: number;
  /** A pair scores 1, falling to 0 at the reach. */
  score: number;
}

/** Lays one set of slots over one fleet, in any pose. Neither may hold NaN. */
export class Aligner {
  readonly spacingCm: number;
  readonly reachCm: number;
  readonly closeCm: number;
  readonly centroidCm: Vector;
  readonly steps: Vector[];
  /** About their centroid. */
  readonly #slotsCm: Float32Array;
  readonly #radiusCm: number;
  readonly #fleetCm: Float32Array;
  readonly #scattered: number[];
  readonly #grid: GroundGrid;

  constructor(slotsCm: Float32Array, fleetCm: Float32Array) {
    this.spacingCm = spacingOf(slotsCm);
    this.reachCm = Math.min(this.spacingCm, WIDEST_SPACING_CM) * REACH;
    this.closeCm = Math.min(this.spacingCm, WIDEST_SPACING_CM) * CLOSE;
    this.centroidCm = centroidOf(slotsCm);
    const centred = slotsCm.map((cm, at) => (at % 3 === 2 ? 0 : cm - this.centroidCm[at % 3]));
    this.#slotsCm = centred;
    this.#radiusCm = rowsOf(centred).reduce(
      (cm, row) => Math.max(cm, Math.hypot(centred[row * 3], centred[row * 3 + 1])),
      0,
    );
    this.steps = latticeSteps(centred);
    this.#fleetCm = fleetCm;
    this.#scattered = scatteredRows(fleetCm);
    this.#grid = new GroundGrid(centred, this.reachCm);
  }

  /** At most how far any slot lies from itself in the other pose. */
  distanceCm(a: Pose, b: Pose): number {
    const chordCm = 2 * this.#radiusCm * Math.abs(Math.sin((a.turnRad - b.turnRad) / 2));
    return chordCm + Math.hypot(a.centreCm[0] - b.centreCm[0], a.centreCm[1] - b.centreCm[1]);
  }

  /** Pairs each aircraft with the nearest slot within reach. Of two on one slot, the nearer has it. */
  align({ turnRad, centreCm }: Pose): Alignment {
    const [fleetCm, grid] = [this.#fleetCm, this.#grid];
    const [cos, sin] = [Math.cos(turnRad), Math.sin(turnRad)];
    const slotRows = new Int32Array(fleetCm.length / 3).fill(-1);
    const distancesCm = new Float32Array(slotRows.length);
    const holders = new Int32Array(this.#slotsCm.length / 3).fill(-1);
    for (let row = 0; row < slotRows.length; row++) {
      const north = fleetCm[row * 3] - centreCm[0];
      const east = fleetCm[row * 3 + 1] - centreCm[1];
      const slot = grid.nearest(north * cos + east * sin, east * cos - north * sin, 0);
      if (slot < 0) continue;
      const holder = holders[slot];
      if (holder >= 0 && distancesCm[holder] <= grid.distanceCm) continue;
      if (holder >= 0) slotRows[holder] = -1;
      holders[slot] = row;
      slotRows[row] = slot;
      distancesCm[row] = grid.distanceCm;
    }
    let [paired, close, squaresCm2] = [0, 0, 0];
    for (let row = 0; row < slotRows.length; row++) {
      if (slotRows[row] < 0) continue;
      paired++;
      if (distancesCm[row] <= this.closeCm) close++;
      squaresCm2 += distancesCm[row] ** 2;
    }
    const [residualCm, score] = [Math.sqrt(squaresCm2 / paired), paired - squaresCm2 / this.reachCm ** 2];
    return { turnRad, centreCm, slotRows, distancesCm, paired, close, residualCm, score };
  }

  /** Its `slotRows`, less the aircraft that this fleet's noise may have carried over from a slot that is left empty. */
  sureSlotRows({ turnRad, centreCm, slotRows, distancesCm, residualCm }: Alignment): Int32Array {
    const marginCm2 = SURE_LOG_ODDS * residualCm ** 2;
    const grid = new GroundGrid(this.#slotsCm, Math.sqrt(this.reachCm ** 2 + marginCm2));
    const filled = new Set(slotRows);
    return slotRows.map((slot, row) => {
      if (slot < 0) return slot;
      const fromCentreCm: Vector = [this.#fleetCm[row * 3] - centreCm[0], this.#fleetCm[row * 3 + 1] - centreCm[1]];
      const empty = grid.nearest(...turned(fromCentreCm, -turnRad), 0, (other) => !filled.has(other));
      return empty >= 0 && grid.distanceCm ** 2 - distancesCm[row] ** 2 < marginCm2 ? -1 : slot;
    });
  }

  /** Iterative closest points. */
  refine(first: Alignment): Alignment {
    let last = first;
    for (let round = 0; round < MOST_REFINEMENTS && last.paired >= 2; round++) {
      const pose = this.#leastSquares(last);
      if (this.distanceCm(pose, last) < this.reachCm / 1000) break;
      last = this.align(pose);
    }
    return last;
  }

  /**
   * The best poses with this turn. Each of a few aircraft is tried on every slot; the better quarter of those shifts
   * is kept and tried on more aircraft, until few are left.
   */
  posesAt(turnRad: number): Pose[] {
    const [slotsCm, fleetCm, grid] = [this.#slotsCm, this.#fleetCm, this.#grid];
    const fleet = this.#scattered.map((row) => turned([fleetCm[row * 3], fleetCm[row * 3 + 1]], -turnRad));
    const slots = rowsOf(slotsCm);
    const seeds = fleet.slice(-Math.min(Math.max(SEED_BUDGET / slots.length, LEAST_SEEDS), MOST_SEEDS));
    let shifts = seeds.flatMap(([north, east]) =>
      slots.map((slot) => ({ north: north - slotsCm[slot * 3], east: east - slotsCm[slot * 3 + 1], score: 0 })),
    );
    let [tried, size] = [0, Math.max(FIRST_SAMPLE, Math.floor(SEED_BUDGET / shifts.length))];
    do {
      const sample = fleet.slice(tried, size);
      for (const shift of shifts) {
        for (const point of sample) {
          grid.nearest(point[0] - shift.north, point[1] - shift.east, 0);
          shift.score += 1 - (grid.distanceCm / this.reachCm) ** 4;
        }
      }
      shifts = shifts.sort((a, b) => b.score - a.score).slice(0, Math.max(shifts.length / 4, SHIFTS));
      [tried, size] = [size, size * 3];
    } while (shifts.length > SHIFTS);
    return shifts.map(({ north, east }) => ({ turnRad, centreCm: turned([north, east], turnRad) }));
  }

  /** Pairs that are far out for this fleet's noise weigh less, so that a misplaced aircraft does not pull. */
  #leastSquares({ slotRows, distancesCm, residualCm }: Alignment): Pose {
    const [slotsCm, fleetCm] = [this.#slotsCm, this.#fleetCm];
    let [total, slotNorth, slotEast, north, east, dot, cross] = [0, 0, 0, 0, 0, 0, 0];
    for (let row = 0; row < slotRows.length; row++) {
      const at = slotRows[row] * 3;
      if (at < 0) continue;
      const weight = 1 / (1 + (distancesCm[row] / (2 * residualCm + 1)) ** 4);
      total += weight;
      slotNorth += weight * slotsCm[at];
      slotEast += weight * slotsCm[at + 1];
      north += weight * fleetCm[row * 3];
      east += weight * fleetCm[row * 3 + 1];
      dot += weight * (slotsCm[at] * fleetCm[row * 3] + slotsCm[at + 1] * fleetCm[row * 3 + 1]);
      cross += weight * (slotsCm[at] * fleetCm[row * 3 + 1] - slotsCm[at + 1] * fleetCm[row * 3]);
    }
    const turnRad = Math.atan2(
      cross - (slotNorth * east - slotEast * north) / total,
      dot - (slotNorth * north + slotEast * east) / total,
    );
    const moved = turned([slotNorth, slotEast], turnRad);
    return { turnRad, centreCm: [(north - moved[0]) / total, (east - moved[1]) / total] };
  }
}
