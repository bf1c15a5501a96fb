import type { RecordingSource } from "#contract/api/show-schemas.ts";
import { nowMs } from "#core/time/clock.ts";
import type { LightingEntry } from "#formats/recording/lighting.ts";
import { IngestReportSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { FlightEntry } from "./flight-monitor.ts";
import { type Captured, captureFrames } from "./frame-capture.ts";
import { OUTAGE_TICK_MS, OutageDetector } from "./outage-detector.ts";
import type { RecordingClock } from "./recording-clock.ts";
import type { SetupChange, SetupMonitor } from "./setup-monitor.ts";

/** Plain data, which may be kept and written later. Its times are log times, by the capture's clock. */
export type CapturedEntry = Captured | FlightEntry | LightingEntry | (SetupChange & { atMs?: number });

/**
 * Emits everything that a recording of `source` holds but the plan, in order: at once what stands, then each frame, gap
 * and change. Returns the function that unsubscribes.
 */
export function capture(
  bus: Bus,
  monitor: SetupMonitor,
  source: RecordingSource,
  clock: RecordingClock,
  take: (entry: CapturedEntry) => void,
): () => void {
  const outages = new OutageDetector(monitor.kernelDrops, (gap) => take({ kind: "gap", gap }));
  const ticker = setInterval(() => outages.tick(), OUTAGE_TICK_MS).unref();
  let followsGap = false;
  const onCaptured = (captured: Captured): void => {
    if (captured.kind === "frame") {
      const { frame, isLive } = captured;
      outages.onFrame({ atMs: frame.atMs, isLive, connections: monitor.connections }, followsGap);
      if (source === "shown" && monitor.isPlayingSimulated) captured.isSimulated = true;
    }
    followsGap = captured.kind === "gap";
    take(captured);
  };
  const stops = [
    () => clearInterval(ticker),
    bus.subscribe(IngestReportSchema, (report) => outages.onIngestReport(report)),
    monitor.follow(source, (change) => {
      if (change.kind === "status") outages.onStatus(change.status);
      take({ ...change, atMs: clock.timeOfLocal(nowMs()) });
    }),
    monitor.flight.follow(source, clock, take),
    monitor.lighting.follow((localMs) => clock.timeOfLocal(localMs), take),
    captureFrames(bus, source, onCaptured, clock),
  ];
  return () => {
    for (const stop of stops.splice(0)) stop();
  };
}
