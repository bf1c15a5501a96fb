import type { HealthState } from "#client/index.ts";
import type { Label } from "#contract/telemetry/field.ts";

/** Worst first, which is how the table sorts them. Both languages are at hand, since a search takes either. */
export const HEALTH_LABELS: Record<HealthState, Label> = {
  fault: { en: "Fault", zh: "故障" },
  warning: { en: "Warning", zh: "警告" },
  unknown: { en: "Unknown", zh: "未知" },
  ready: { en: "Ready", zh: "就绪" },
};

export const WORST_FIRST = Object.keys(HEALTH_LABELS) as HealthState[];
