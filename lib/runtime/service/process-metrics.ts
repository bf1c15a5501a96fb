import { getHeapStatistics } from "node:v8";
import { nowMs } from "#core/time/clock.ts";
import { Metrics } from "./metrics.ts";
import { VERSION } from "./version.ts";

/** Node's own monitor wakes the thread a hundred times a second, which would be most of an idle service's work. */
const PROBE_MS = 100;
/** The probe runs only for this long after a scrape, so a stage that nobody scrapes pays nothing. */
const WATCHED_MS = 120_000;
const DELAY_BUCKETS_S = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** What every service reports about its process and its thread. */
export function processMetrics(): Metrics {
  const metrics = new Metrics();
  metrics.gauge({ name: "build_info", help: "The running version.", label: "version" }, () => ({ [VERSION]: 1 }));
  metrics.gauge({ name: "process_resident_memory_bytes", help: "Memory held by the service's process." }, () =>
    process.memoryUsage.rss(),
  );
  metrics.counter({ name: "process_cpu_seconds_total", help: "CPU time used by the service's process." }, () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  });
  metrics.gauge(
    { name: "heap_used_bytes", help: "JavaScript heap in use by the service's own thread." },
    () => getHeapStatistics().used_heap_size,
  );
  metrics.gauge(
    { name: "heap_limit_bytes", help: "The heap at which the service runs out of memory." },
    () => getHeapStatistics().heap_size_limit,
  );
  const observeDelay = metrics.histogram(
    { name: "event_loop_delay_seconds", help: "How late the service's thread runs a timer, ten times a second." },
    DELAY_BUCKETS_S,
  );
  metrics.onScrape(delayProbe(observeDelay));
  return metrics;
}

/** Returns the function that starts the probe, or keeps it going. */
function delayProbe(observe: (delayS: number) => void): () => void {
  let untilMs = 0;
  let isRunning = false;
  const probe = (): void => {
    isRunning = nowMs() < untilMs;
    if (!isRunning) return;
    const dueMs = nowMs() + PROBE_MS;
    setTimeout(() => {
      observe(Math.max(0, nowMs() - dueMs) / 1000);
      probe();
    }, PROBE_MS).unref();
  };
  return () => {
    untilMs = nowMs() + WATCHED_MS;
    if (!isRunning) probe();
  };
}
