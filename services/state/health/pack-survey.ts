import type { HealthThresholds } from "#contract/health/thresholds.ts";

/** A voltage sensor may read this much above a full cell. */
const OVER_FULL_V = 0.1;

/** What the fleet's voltages prove about its packs: the most cells that any must have, and how many must have them. */
export interface PackSurvey {
  mostCells: number;
  countWithMostCells: number;
}

export function fewestCells(packV: number, { cellFullV }: HealthThresholds): number {
  return Math.ceil(packV / (cellFullV + OVER_FULL_V));
}

/** `peaksV` is indexed by id, and is 0 where no voltage is known. */
export function surveyPacks(ids: Uint16Array, peaksV: Float32Array, thresholds: HealthThresholds): PackSurvey {
  let [mostCells, countWithMostCells] = [0, 0];
  for (const id of ids) {
    const cells = fewestCells(peaksV[id], thresholds);
    if (cells > mostCells) [mostCells, countWithMostCells] = [cells, 0];
    if (cells === mostCells) countWithMostCells++;
  }
  return { mostCells, countWithMostCells };
}
