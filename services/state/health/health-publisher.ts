import { healthToWire } from "#contract/health/fleet-health.ts";
import { nowMs } from "#core/time/clock.ts";
import { FleetHealthSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { HealthMonitor } from "./health-monitor.ts";

/** Keeps the bus told of the fleet's health. */
export class HealthPublisher {
  onChange: (groups: ReturnType<typeof healthToWire>) => void = () => {};
  readonly #bus: Bus;
  readonly #monitor: HealthMonitor;
  #groups: ReturnType<typeof healthToWire> = [];

  constructor(bus: Bus, monitor: HealthMonitor) {
    this.#bus = bus;
    this.#monitor = monitor;
  }

  /** Judges the fleet, and publishes if anything has changed. */
  review(): void {
    if (!this.#monitor.review(nowMs())) return;
    this.#groups = healthToWire(this.#monitor.groups());
    this.repeat();
    this.onChange(this.#groups);
  }

  repeat(): void {
    this.#bus.publish(FleetHealthSchema, { groups: this.#groups });
  }
}
