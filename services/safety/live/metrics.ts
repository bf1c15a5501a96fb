import { LIVE_KINDS } from "#contract/limits/safety-limits.ts";
import type { Metrics } from "#runtime/service/metrics.ts";
import type { CheckScheduler } from "./check-scheduler.ts";
import type { LiveSummary } from "./live-checks.ts";

const CHECK_BUCKETS_S = [0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1];

/** Puts the live checks on `/metrics`. Returns the function that records how long one took. */
export function exposeMetrics(
  metrics: Metrics,
  current: () => LiveSummary,
  scheduler: CheckScheduler,
): (seconds: number) => void {
  metrics.gauge(
    { name: "safety_checked_drones", help: "Drones in the last frame that was checked." },
    () => current().checkedDrones,
  );
  metrics.gauge(
    { name: "safety_closest_meters", help: "The closest pair that is not exempt, while one is near." },
    () => current().closestM,
  );
  metrics.gauge({ name: "safety_violations", help: "Active violations of each kind of limit.", label: "kind" }, () => {
    const { shown, hidden } = current();
    const totals = Object.fromEntries(LIVE_KINDS.map((kind) => [kind, 0]));
    for (const { kind, total } of [...shown, ...hidden]) totals[kind] += total;
    return totals;
  });
  metrics.gauge({ name: "safety_skipping", help: "Whether the live checks cannot keep up." }, () =>
    Number(scheduler.isBehind),
  );
  return metrics.histogram({ name: "safety_check_seconds", help: "Time taken to check a frame." }, CHECK_BUCKETS_S);
}
