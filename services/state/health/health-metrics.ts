import { REASON_CODES } from "#contract/health/reasons.ts";
import { HEALTH_STATES } from "#contract/limits/api-enums.ts";
import { knownValue, TELEMETRY, type TimedName } from "#contract/telemetry/fields.ts";
import type { Metrics } from "#runtime/service/metrics.ts";
import type { LiveSwarm } from "../swarm/live-swarm.ts";
import type { HealthMonitor } from "./health-monitor.ts";

/** Each is this far through the sorted values. */
const RANKS = { min: 0, p10: 0.1, median: 0.5, max: 1 };

/** Puts the fleet's health on `/metrics`. Every label's values come from our own tables, never from an aircraft. */
export function exposeHealth(metrics: Metrics, swarm: LiveSwarm, monitor: HealthMonitor, now: () => number): void {
  /** A value for each aircraft that reports health: NaN unless it has given one lately. */
  const recentValues = (name: TimedName): number[] => {
    const { telemetry, status } = swarm.fleet.aircraft;
    const sinceMs = now() - swarm.settings.health.reportAgeS * 1000;
    const [field, byId, reportedAtMs] = [TELEMETRY[name], telemetry[name], status.reportedAtMs[name]];
    const values: number[] = [];
    for (const { ids } of monitor.groups()) {
      for (const id of ids) values.push(reportedAtMs[id] >= sinceMs ? knownValue(field, byId[id]) : Number.NaN);
    }
    return values;
  };

  metrics.gauge({ name: "aircraft", help: "Real aircraft in each state of health.", label: "state" }, () => {
    const counts = zeroFor(HEALTH_STATES.all);
    for (const { state, ids } of monitor.groups()) counts[state] += ids.length;
    return counts;
  });
  metrics.gauge({ name: "aircraft_reasons", help: "Aircraft that have each reason.", label: "reason" }, () => {
    const counts = zeroFor(REASON_CODES);
    for (const { reasons, ids } of monitor.groups()) for (const code of reasons) counts[code] += ids.length;
    return counts;
  });
  metrics.gauge({ name: "aircraft_fixes", help: "Aircraft with each kind of GPS fix.", label: "fix" }, () => {
    const words = TELEMETRY.gpsFix.values;
    const counts = zeroFor([...words, "unknown"]);
    for (const fix of recentValues("gpsFix")) counts[words[fix] ?? "unknown"]++;
    return counts;
  });
  const charge = { name: "aircraft_battery_ratio", help: "The spread of the batteries' charge.", label: "rank" };
  metrics.gauge(charge, () => spreadOf(recentValues("batteryPercent").map((percent) => percent / 100)));
  const voltage = { name: "aircraft_battery_volts", help: "The spread of the batteries' voltage.", label: "rank" };
  metrics.gauge(voltage, () => spreadOf(recentValues("batteryVoltageV")));
}

function zeroFor(words: readonly string[]): Record<string, number> {
  return Object.fromEntries(words.map((word) => [word, 0]));
}

/** Unset if no value is known. */
function spreadOf(values: number[]): Record<string, number> | undefined {
  const sorted = new Float64Array(values.filter(Number.isFinite)).sort();
  if (sorted.length === 0) return undefined;
  const at = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))];
  return Object.fromEntries(Object.entries(RANKS).map(([rank, share]) => [rank, at(share)]));
}
