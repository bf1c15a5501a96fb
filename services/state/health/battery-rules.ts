import { codesOf } from "#contract/telemetry/field.ts";
import { knownValue, TELEMETRY } from "#contract/telemetry/fields.ts";
import { addIfBeyond, isRecent, type Judgement } from "./judgement.ts";
import { fewestCells } from "./pack-survey.ts";
import { REASON } from "./reason-set.ts";

const STATE = codesOf(TELEMETRY.batteryState);
const MARGIN = { cellV: 0.05, percent: 2 };
/** A pack that would be this far under the critical voltage with so many cells has fewer. */
const UNDER_CRITICAL_V = 0.4;
/** What Skybrush Live assumes too. */
const USUAL_CELLS = 3;
/** So that a 32-bit float at a threshold is not under it. */
const ROUNDING_V = 1e-4;

/** Any percentage, or one flat cell, can condemn a battery. Only a trusted percentage, or else the voltage, can clear it. */
export function judgeBattery(judgement: Judgement): void {
  const { aircraft, id, thresholds, reasons } = judgement;
  const { telemetry, status } = aircraft;
  const percent = knownValue(TELEMETRY.batteryPercent, telemetry.batteryPercent[id]);
  const isTrusted =
    telemetry.batteryPercentTrusted[id] === 1 && isRecent(judgement, status.reportedAtMs.batteryPercent[id]);
  const cellV = isTrusted ? Number.NaN : judgeCells(judgement) + ROUNDING_V;
  const lowestCellV = telemetry.batteryLowestCellV[id] + ROUNDING_V;
  const state = telemetry.batteryState[id];

  if (state === STATE.critical || state === STATE.emergency) reasons.add(REASON.batteryCritical);
  addIfBeyond(judgement, REASON.batteryCritical, thresholds.batteryCriticalPercent - percent, MARGIN.percent);
  addIfBeyond(judgement, REASON.batteryCritical, thresholds.cellCriticalV - cellV, MARGIN.cellV);
  addIfBeyond(judgement, REASON.batteryCritical, thresholds.cellCriticalV - lowestCellV, MARGIN.cellV);
  if (!reasons.has(REASON.batteryCritical)) {
    if (state === STATE.low) reasons.add(REASON.batteryLow);
    addIfBeyond(judgement, REASON.batteryLow, thresholds.batteryLowPercent - percent, MARGIN.percent);
    addIfBeyond(judgement, REASON.batteryLow, thresholds.cellLowV - cellV, MARGIN.cellV);
    if (!isTrusted) addIfBeyond(judgement, REASON.batteryLow, thresholds.cellLowV - lowestCellV, MARGIN.cellV);
  }
  const faultBits = knownValue(TELEMETRY.batteryFaultBits, telemetry.batteryFaultBits[id]);
  if (state === STATE.failed || state === STATE.unhealthy || faultBits > 0) reasons.add(REASON.batteryFault);
  if (!isTrusted && !isRecent(judgement, status.reportedAtMs.batteryVoltageV[id])) reasons.add(REASON.batteryUnknown);
}

/**
 * Returns the voltage of a cell. A pack whose cells are in doubt may be a full one or a flat one with more cells, so it
 * is never cleared. It is still condemned if it is low with the fewest cells that it can have.
 */
function judgeCells(judgement: Judgement): number {
  const { aircraft, id, thresholds, peakV, reasons } = judgement;
  const { telemetry } = aircraft;
  const packV = telemetry.batteryVoltageV[id];
  const measured = knownValue(TELEMETRY.batteryCells, telemetry.batteryCells[id]);
  if (measured > 0) return packV / measured;
  if (Number.isNaN(packV)) return packV;
  const { batteryCells, cellCriticalV } = thresholds;
  const fewest = fewestCells(peakV, thresholds);
  const hasFewer = fewest < batteryCells && peakV / batteryCells < cellCriticalV - UNDER_CRITICAL_V;
  if (fewest <= batteryCells && !hasFewer) return packV / batteryCells;
  if (batteryCells > 0 || mayHaveMoreCells(judgement, fewest)) reasons.add(REASON.cellsUnknown);
  return packV / fewest;
}

/** One pack may have been left to run flat, but not every pack of a fleet to under the critical voltage. */
function mayHaveMoreCells({ packs, peakV, thresholds: { cellCriticalV } }: Judgement, cells: number): boolean {
  const isLikely = packs.countWithMostCells > 1 || cells === USUAL_CELLS;
  const leastCellV = isLikely ? cellCriticalV : cellCriticalV - UNDER_CRITICAL_V;
  return cells < packs.mostCells || peakV / (cells + 1) >= leastCellV;
}
