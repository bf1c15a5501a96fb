import { codesOf } from "#contract/telemetry/field.ts";
import { knownValue, TELEMETRY } from "#contract/telemetry/fields.ts";
import { addIfBeyond, isRecent, type Judgement } from "./judgement.ts";
import { REASON } from "./reason-set.ts";

const STATE = codesOf(TELEMETRY.batteryState);
const MARGIN = { cellV: 0.05, percent: 2 };
/** A voltage sensor may read this much above a full cell. */
const OVER_FULL_V = 0.1;
/** This far under the critical voltage, a pack more likely has fewer cells than is set. */
const UNDER_CRITICAL_V = 0.4;
/** So that a 32-bit float at a threshold is not under it. */
const ROUNDING_V = 1e-4;

/** Any percentage can condemn a battery. Only a trusted one, or else the voltage, can clear it. */
export function judgeBattery(judgement: Judgement): void {
  const { aircraft, id, thresholds, reasons } = judgement;
  const { telemetry, status } = aircraft;
  const percent = knownValue(TELEMETRY.batteryPercent, telemetry.batteryPercent[id]);
  const isTrusted =
    telemetry.batteryPercentTrusted[id] === 1 && isRecent(judgement, status.reportedAtMs.batteryPercent[id]);
  const cellV = isTrusted ? Number.NaN : judgeCells(judgement) + ROUNDING_V;
  const state = telemetry.batteryState[id];

  if (state === STATE.critical || state === STATE.emergency) reasons.add(REASON.batteryCritical);
  addIfBeyond(judgement, REASON.batteryCritical, thresholds.batteryCriticalPercent - percent, MARGIN.percent);
  addIfBeyond(judgement, REASON.batteryCritical, thresholds.cellCriticalV - cellV, MARGIN.cellV);
  if (!reasons.has(REASON.batteryCritical)) {
    if (state === STATE.low) reasons.add(REASON.batteryLow);
    addIfBeyond(judgement, REASON.batteryLow, thresholds.batteryLowPercent - percent, MARGIN.percent);
    addIfBeyond(judgement, REASON.batteryLow, thresholds.cellLowV - cellV, MARGIN.cellV);
  }
  const faultBits = knownValue(TELEMETRY.batteryFaultBits, telemetry.batteryFaultBits[id]);
  if (state === STATE.failed || state === STATE.unhealthy || faultBits > 0) reasons.add(REASON.batteryFault);
  if (!isTrusted && !isRecent(judgement, status.reportedAtMs.batteryVoltageV[id])) reasons.add(REASON.batteryUnknown);
}

/**
 * Returns the voltage of a cell. A pack that does not fit the setting may be a full one or a flat one with more cells,
 * so it is never cleared. It is still condemned if it is low with the fewest cells that it can have.
 */
function judgeCells({ aircraft: { telemetry }, id, thresholds, peakV, reasons }: Judgement): number {
  const packV = telemetry.batteryVoltageV[id];
  const measured = knownValue(TELEMETRY.batteryCells, telemetry.batteryCells[id]);
  if (measured > 0) return packV / measured;
  if (Number.isNaN(packV)) return packV;
  const { batteryCells, cellFullV, cellCriticalV } = thresholds;
  const fewest = Math.ceil(peakV / (cellFullV + OVER_FULL_V));
  const hasFewer = fewest < batteryCells && peakV / batteryCells < cellCriticalV - UNDER_CRITICAL_V;
  if (fewest <= batteryCells && !hasFewer) return packV / batteryCells;
  reasons.add(REASON.cellsUnknown);
  return packV / fewest;
}
