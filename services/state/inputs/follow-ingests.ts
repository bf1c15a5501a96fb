import { nowMs } from "#core/time/clock.ts";
import { EndDemoSchema, IngestReportSchema, InputFrameSchema, Mode } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { FramePublisher } from "../publishing/frame-publisher.ts";
import type { LiveSwarm } from "../swarm/live-swarm.ts";
import type { IngestRegistry } from "./ingest-registry.ts";

/** Applies everything that the ingests publish. */
export function followIngests(bus: Bus, swarm: LiveSwarm, ingests: IngestRegistry, publisher: FramePublisher): void {
  bus.subscribe(InputFrameSchema, (frame) => {
    const arrivedAtMs = ingests.arrivalOf(frame, nowMs());
    if (frame.demo && ingests.hasEndedDemo(frame.epoch)) return;
    // One ingest may still run its demo while another hears a real sender.
    if (frame.demo && swarm.feeds.has(Mode.LIVE)) return bus.publish(EndDemoSchema, {});
    if (!swarm.apply(frame, arrivedAtMs)) return;
    if (frame.telemetry) publisher.aircraftChanged(arrivedAtMs);
    else publisher.changed(arrivedAtMs);
  });

  bus.subscribe(IngestReportSchema, (report) => {
    ingests.hear(report, nowMs());
    const hasDemo = ingests.running(nowMs()).some(({ demo }) => demo);
    if (!hasDemo && swarm.endDemo()) publisher.changed();
  });
}
