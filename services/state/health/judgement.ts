import type { HealthThresholds } from "#contract/health/thresholds.ts";
import type { AircraftTable } from "#formats/mavlink/fleet/aircraft-table.ts";
import type { PackSurvey } from "./pack-survey.ts";
import type { ReasonSet } from "./reason-set.ts";

/** All that the rules go by for one aircraft. They write nothing but `reasons`. */
export interface Judgement {
  aircraft: AircraftTable;
  thresholds: HealthThresholds;
  nowMs: number;
  id: number;
  isLost: boolean;
  /** It flies, or did a moment ago. */
  isInFlight: boolean;
  /** Its battery's highest voltage since it booted. */
  peakV: number;
  packs: PackSurvey;
  /** Its last reasons. One that stood must clear its threshold by a margin, or noise would make it flap. */
  before: ReasonSet;
  reasons: ReasonSet;
}

export function isRecent({ nowMs, thresholds }: Judgement, atMs: number): boolean {
  return nowMs - atMs <= thresholds.reportAgeS * 1000;
}

/** Adds the reason if `excess`, which is how far a value is on the wrong side, is positive. Never for NaN. */
export function addIfBeyond({ before, reasons }: Judgement, reason: number, excess: number, margin: number): boolean {
  const isBeyond = excess > (before.has(reason) ? -margin : 0);
  if (isBeyond) reasons.add(reason);
  return isBeyond;
}
