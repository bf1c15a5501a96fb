import { SEVERITIES, severityFromWire } from "#contract/limits/api-enums.ts";
import { nowMs } from "#core/time/clock.ts";
import type { Metrics } from "#runtime/service/metrics.ts";
import type { FramePublisher } from "../publishing/frame-publisher.ts";
import type { StatusParts, StatusReporter } from "./status-reporter.ts";

const LATENCY_BUCKETS_S = [0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1];

/** Puts the statistics and problems on `/metrics`. Returns the function that records a frame's latency. */
export function exposeMetrics(
  metrics: Metrics,
  { state, ingests }: StatusParts,
  status: StatusReporter,
  publisher: FramePublisher,
): (seconds: number) => void {
  const traffic = (): ReturnType<typeof ingests.traffic> => ingests.traffic(nowMs());

  metrics.gauge({ name: "drones", help: "Drones in each state of their life cycle.", label: "status" }, () => {
    const { connecting, connected, lost } = state.membership;
    return { connecting: connecting.length, connected: connected.length, lost: lost.length };
  });
  metrics.gauge({ name: "data_age_seconds", help: "Time since the newest data on stage was sampled." }, () => {
    const times = state.feeds.map(({ timing }) => timing.sampledAtMs);
    return times.length > 0 ? (nowMs() - Math.max(...times)) / 1000 : undefined;
  });
  metrics.gauge({ name: "problems", help: "Standing problems.", label: "severity" }, () => {
    const severities = status.current().problems.map(({ severity }) => severityFromWire(severity));
    return Object.fromEntries(SEVERITIES.all.map((word) => [word, severities.filter((s) => s === word).length]));
  });
  metrics.gauge({ name: "problem_extent", help: "The count of each standing problem.", label: "code" }, () =>
    Object.fromEntries(status.current().problems.map(({ code, count }) => [code, count])),
  );
  // A late packet takes back the loss that its gap caused, so this can fall and is no counter.
  const lostSeries = { name: "lost_packets", help: "Packets missing from senders' sequences." };
  metrics.gauge(lostSeries, () => traffic().lostPackets);

  const counter = (name: string, help: string, read: () => number): void => metrics.counter({ name, help }, read);
  counter("packets_total", "Packets received by all ingests.", () => traffic().packets);
  counter("received_bytes_total", "Bytes received by all ingests.", () => traffic().bytes);
  counter("parse_errors_total", "Bad packets.", () => traffic().parseErrors);
  counter("frames_published_total", "Frames published by state.", () => publisher.sequence);
  counter("input_frames_dropped_total", "Frames lost between ingest and state.", () => ingests.droppedFrames);

  const help = "Time from a frame's arrival at ingest to its publication by state.";
  return metrics.histogram({ name: "frame_latency_seconds", help }, LATENCY_BUCKETS_S);
}
