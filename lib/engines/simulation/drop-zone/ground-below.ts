import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import type { HeightField } from "#model/terrain/height-field.ts";
import { HeightPyramid } from "#model/terrain/height-pyramid.ts";
import { FallTable } from "./fall-table.ts";

/** Differences in height are rounded up to a power of this, in metres, so that few tables are worked out. */
const RELIEF_RATIO = 1.5;
/** The lowest ground is rounded down to this, which ends the search for it. */
const LEVEL_STEP_M = 0.5;
/** For the table's own error. */
const REACH_FACTOR = 1.1;
const ROUNDING_M = 1e-6;

/** The ground that one fall can meet. `moveTo` moves it, so that no object is made for each fall. */
export class GroundBelow {
  lowestM = 0;
  /** For ground that rises from `lowestM` by as much as this does. */
  table: FallTable;
  /** Of the whole terrain. */
  readonly bottomM: number;
  readonly conditions: Conditions;
  readonly #relief: HeightPyramid | undefined;
  /** With ground at any height, the landings are the whole way down. */
  readonly #paths: FallTable;
  readonly #tables = new Map<number, FallTable>();

  /** Level at z = 0 without a terrain. */
  constructor(conditions: Conditions, terrain: HeightField | undefined) {
    this.conditions = conditions;
    this.#relief = terrain && new HeightPyramid(terrain);
    this.#paths = new FallTable(conditions, Infinity);
    this.bottomM = terrain ? Math.min(terrain.terrain.lowM, terrain.terrain.highM) : 0;
    this.table = this.#tableFor(0);
  }

  /** For a fall that starts within `spreadM` of a place. Lower ground lengthens it, which may reach lower ground still. */
  moveTo(xM: number, yM: number, zM: number, spreadM: number, northMps: number, eastMps: number, upMps: number): void {
    const relief = this.#relief;
    if (!relief) return;
    let ground = relief.within(xM, xM, yM, yM);
    do {
      this.lowestM = this.bottomM + Math.floor((ground.lowM - this.bottomM) / LEVEL_STEP_M) * LEVEL_STEP_M;
      const path = this.#paths.driftM(Math.max(0, zM - this.lowestM), northMps, eastMps, upMps);
      ground = relief.within(
        xM + path[0] * REACH_FACTOR - spreadM,
        xM + path[1] * REACH_FACTOR + spreadM,
        yM + path[2] * REACH_FACTOR - spreadM,
        yM + path[3] * REACH_FACTOR + spreadM,
      );
    } while (ground.lowM < this.lowestM - ROUNDING_M);
    this.table = this.#tableFor(ground.highM - this.lowestM);
  }

  #tableFor(reliefM: number): FallTable {
    const roundedM =
      reliefM > 0 ? RELIEF_RATIO ** Math.max(0, Math.ceil(Math.log(reliefM) / Math.log(RELIEF_RATIO))) : 0;
    const table = this.#tables.get(roundedM) ?? new FallTable(this.conditions, roundedM);
    this.#tables.set(roundedM, table);
    return table;
  }
}
