import type { Metrics } from "#runtime/service/metrics.ts";
import type { Broadcast } from "./stream/broadcast.ts";

export function exposeMetrics(metrics: Metrics, { stations, totals }: Broadcast): void {
  metrics.gauge({ name: "stations", help: "Stations on the stream." }, () => stations.size);
  metrics.gauge(
    { name: "stations_behind", help: "Stations that are skipped until they catch up." },
    () => [...stations].filter((station) => station.isBehind).length,
  );
  metrics.counter({ name: "stream_frames_total", help: "Frames for stations, by their fate.", label: "fate" }, () => ({
    sent: totals.frames,
    keyframe: totals.keyframes,
    skipped: totals.skipped,
  }));
  metrics.counter({ name: "stream_sent_bytes_total", help: "Bytes sent to stations." }, () => totals.bytes);
}
