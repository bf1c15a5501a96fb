import type { Fence } from "#contract/limits/safety-limits.ts";
import { FenceSet } from "#engines/safety/fences/fence-set.ts";
import type { Box } from "./fall-table.ts";
import { accumulate, type Zone } from "./zone-grid.ts";

/** The cells of a zone that break one fence, and the drones that could land in them. */
export class FenceOverlap {
  readonly drones = new Set<number>();
  readonly worst = { depthM: 0, xM: 0, yM: 0, row: 0, column: 0, drone: -1, timeS: 0 };
  readonly #zone: Zone;
  readonly #counts: Int32Array;

  private constructor(zone: Zone) {
    this.#zone = zone;
    this.#counts = new Int32Array((zone.rows + 1) * (zone.columns + 1));
  }

  /** By the fences' places in the list. Sets the zone's offending cells to 2. */
  static allIn(zone: Zone, fences: readonly Fence[]): Map<number, FenceOverlap> {
    const { southM, westM, cellM, columns, cells } = zone;
    const placesOf = (kind: Fence["kind"]): number[] => [...fences.keys()].filter((at) => fences[at].kind === kind);
    const found = new Map<number, FenceOverlap>();
    for (const places of [placesOf("keepIn"), ...placesOf("keepOut").map((place) => [place])]) {
      const set = new FenceSet(places.map((place) => ({ ...fences[place], floorM: null, ceilingM: null })));
      for (let at = 0; at < cells.length; at++) {
        if (cells[at] === 0) continue;
        const [row, column] = [Math.floor(at / columns), at % columns];
        const [xM, yM] = [southM + (row + 0.5) * cellM, westM + (column + 0.5) * cellM];
        // Out to the cell's corners, so that no fence is too thin to be found.
        const depthM = cellM * Math.SQRT1_2 - set.clearanceCm(xM * 100, yM * 100, 0) / 100;
        if (depthM <= 0) continue;
        cells[at] = 2;
        const place = places[set.nearestFence(xM * 100, yM * 100, 0)];
        const overlap = found.get(place) ?? new FenceOverlap(zone);
        found.set(place, overlap);
        overlap.#counts[(row + 1) * (columns + 1) + column + 1] = 1;
        if (depthM > overlap.worst.depthM) Object.assign(overlap.worst, { depthM, xM, yM, row, column });
      }
    }
    for (const overlap of found.values()) accumulate(overlap.#counts, columns + 1);
    return found;
  }

  addLanding(boxM: Box, drone: number, timeS: number): void {
    const { southM, westM, cellM, columns } = this.#zone;
    const [counts, worst, stride] = [this.#counts, this.worst, columns + 1];
    const from = Math.floor((boxM[0] - southM) / cellM);
    const to = Math.floor((boxM[1] - southM) / cellM) + 1;
    const left = Math.floor((boxM[2] - westM) / cellM);
    const right = Math.floor((boxM[3] - westM) / cellM) + 1;
    const upTo = counts[to * stride + right] - counts[to * stride + left];
    if (upTo === counts[from * stride + right] - counts[from * stride + left]) return;
    this.drones.add(drone);
    if (worst.drone < 0 && worst.row >= from && worst.row < to && worst.column >= left && worst.column < right) {
      Object.assign(worst, { drone, timeS });
    }
  }
}
