import type { HealthState } from "#client/index.ts";
import type { ReasonCode } from "#contract/health/reasons.ts";
import type { ToneName } from "./bands.ts";

export const HEALTH_TONES = {
  ready: "best",
  warning: "warning",
  fault: "error",
  unknown: "unknown",
} as const satisfies Record<HealthState, ToneName>;

/** A battery that health has cleared is told from a fuller one below this. */
export const PART_USED_PERCENT = 60;

const BATTERY_TONES: [ReasonCode, ToneName][] = [
  ["batteryCritical", "error"],
  ["batteryFault", "error"],
  ["batteryLow", "warning"],
  ["batteryUnknown", "unknown"],
  ["cellsUnknown", "unknown"],
  ["silent", "unknown"],
];

/** Goes by health's reasons, which heed the thresholds, and the voltage where a percentage cannot be trusted. */
export function batteryToneOf(reasons: readonly string[] | undefined): ToneName {
  if (!reasons) return "unknown";
  return BATTERY_TONES.find(([code]) => reasons.includes(code))?.[1] ?? "best";
}
