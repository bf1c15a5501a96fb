import { samplesFromWire } from "#contract/telemetry/samples.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { FLEET_SILENCE_MS, FleetClock } from "#formats/mavlink/fleet-clock.ts";
import { InputFrameSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { ClockSource } from "./clock-follower.ts";

const READING_INTERVAL_MS = 200;

/** The show clock that real aircraft report. */
export function fleetSource(bus: Bus): ClockSource {
  return {
    jumpS: 0.3,
    silenceMs: FLEET_SILENCE_MS,
    listen(onReading) {
      const fleet = new FleetClock();
      const ingestClocks = new Map<string, RemoteClock>();
      let heardAtMs: number | undefined;
      const unsubscribe = bus.subscribe(InputFrameSchema, ({ epoch, sentAtMs, arrivedAtMs, telemetry }) => {
        const clocks = telemetry && samplesFromWire(telemetry).showClockS;
        if (!clocks) return;
        const ingestClock = ingestClocks.get(epoch) ?? new RemoteClock();
        ingestClocks.set(epoch, ingestClock);
        ingestClock.observe(sentAtMs, nowMs());
        heardAtMs = (arrivedAtMs + sentAtMs) / 2 + ingestClock.offsetMs;
        const { ids, values: clocksS } = clocks;
        for (let row = 0; row < ids.length; row++) fleet.hear(ids[row], clocksS[row], heardAtMs);
      });
      const timer = setInterval(() => {
        if (heardAtMs === undefined) return;
        const time = fleet.read(heardAtMs);
        onReading(time && { ...time, atMs: heardAtMs });
        heardAtMs = undefined;
      }, READING_INTERVAL_MS);
      return () => {
        unsubscribe();
        clearInterval(timer);
      };
    },
  };
}
