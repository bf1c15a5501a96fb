import type { FleetStart } from "#contract/api/show-schemas.ts";
import { samplesFromWire } from "#contract/telemetry/samples.ts";
import { columnOf } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { FLEET_SILENCE_MS, FleetClock, type FleetTime } from "#formats/mavlink/fleet-clock.ts";
import { DronesClearedSchema, type StartReports, StartReportsSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { type ClockReading, type ClockSource, timeOf } from "./clock-follower.ts";
import { StartTally } from "./start-tally.ts";

const READING_INTERVAL_MS = 200;

export type FleetReading = ClockReading & FleetTime;

/** The show clock that real aircraft report. It is read all the time, so that a countdown shows though nothing follows it. */
export class FleetSource implements ClockSource {
  readonly jumpS = 0.3;
  readonly silenceMs = FLEET_SILENCE_MS;
  readonly isOff = false;
  readonly #clock = new FleetClock();
  readonly #tally = new StartTally();
  readonly #ingestClocks = new Map<string, RemoteClock>();
  readonly #listeners = new Set<(reading: ClockReading | undefined) => void>();
  #last: FleetReading | undefined;
  #heardAtMs = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(bus: Bus) {
    bus.subscribe(StartReportsSchema, (reports) => this.#hear(reports));
    bus.subscribe(DronesClearedSchema, () => this.#tally.clear());
  }

  /** Unset while no aircraft tells a time. */
  get reading(): FleetReading | undefined {
    return this.#last && nowMs() - this.#last.atMs <= this.silenceMs ? this.#last : undefined;
  }

  listen(onReading: (reading: ClockReading | undefined) => void): () => void {
    this.#listeners.add(onReading);
    onReading(this.reading);
    return () => this.#listeners.delete(onReading);
  }

  start(atMs: number): FleetStart | undefined {
    const { reading } = this;
    return this.#tally.count(reading?.isRunning ? timeOf(reading, atMs) : null, atMs);
  }

  #hear({ epoch, sentAtMs, arrivedAtMs, telemetry }: StartReports): void {
    if (!telemetry) return;
    const ingestClock = this.#ingestClocks.get(epoch) ?? new RemoteClock();
    this.#ingestClocks.set(epoch, ingestClock);
    ingestClock.observe(sentAtMs, nowMs());
    const atMs = (arrivedAtMs + sentAtMs) / 2 + ingestClock.offsetMs;
    const samples = samplesFromWire(telemetry);
    this.#tally.hear(columnOf(Uint16Array, telemetry.heardIds), samples, atMs);
    if (!samples.showClockS) return;
    const { ids, values: clocksS } = samples.showClockS;
    for (let row = 0; row < ids.length; row++) this.#clock.hear(ids[row], clocksS[row], atMs);
    this.#heardAtMs = atMs;
    this.#timer ??= setTimeout(() => this.#read(), READING_INTERVAL_MS).unref();
  }

  #read(): void {
    this.#timer = undefined;
    const time = this.#clock.read(this.#heardAtMs);
    this.#last = time && { ...time, atMs: this.#heardAtMs };
    for (const listener of this.#listeners) listener(this.#last);
  }
}
