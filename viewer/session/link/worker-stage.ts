import { Api, type Frame, type StageEvents, type StationLabel, type StationReport, type View } from "#client/index.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { FrameReceiver } from "../frames/frame-receiver.ts";
import type { Steering } from "../frames/frame-sender.ts";
import type { CostMeter } from "./cost-meter.ts";
import { type EventName, type News, type Opening, type Order, SWARMS, type TimedOrder } from "./stream-messages.ts";
// Inline, because a worker that the gateway was not there to serve would never connect.
import StreamWorker from "./stream-worker.ts?worker&inline";

type Listeners = { [Name in EventName]?: ((value: StageEvents[Name]) => void)[] };

/**
 * The client's `Stage`, with its stream in a worker; its methods mean the same. The difference is that frames come no
 * faster than `askForFrames` is called, and bring the drawn swarm with them.
 */
export class WorkerStage extends Api {
  lastFailure = "no answer";
  readonly receivers = { frame: new FrameReceiver(), plan: new FrameReceiver() };
  readonly #worker = new StreamWorker({ name: "stream" });
  readonly #listeners: Listeners = {};
  readonly #meter: CostMeter;
  readonly #workerClock = new RemoteClock();
  /** Of the worker's clock. */
  #gatewayAheadMs = 0;

  constructor(gatewayUrl: string, station: StationLabel, meter: CostMeter) {
    super(gatewayUrl, { station });
    this.#meter = meter;
    // Reading `data` is what unpacks a message, so that is timed too.
    this.#worker.onmessage = (event: MessageEvent<News>) => meter.time(() => this.#hear(event.data));
    this.#worker.postMessage({ gatewayUrl, station } satisfies Opening);
  }

  get frame(): Frame | undefined {
    return this.receivers.frame.frame;
  }

  now(): number {
    return nowMs() - this.#workerClock.offsetMs + this.#gatewayAheadMs;
  }

  on<Name extends EventName>(name: Name, listener: (value: StageEvents[Name]) => void): void {
    Object.assign(this.#listeners, { [name]: [...(this.#listeners[name] ?? []), listener] });
  }

  askForFrames(): void {
    for (const name of SWARMS) {
      const buffers = this.receivers[name].takeUsed();
      if (buffers.length > 0) this.#order({ kind: "ask", name, buffers }, buffers);
    }
  }

  steer(steering: Steering): void {
    this.#order({ kind: "steer", steering });
  }

  pauseFrames(): void {
    this.#order({ kind: "pauseFrames" });
  }

  resumeFrames(): void {
    this.#order({ kind: "resumeFrames" });
  }

  refresh(): void {
    this.#order({ kind: "refresh" });
  }

  watchAttitudes(ids: readonly number[]): void {
    this.#order({ kind: "watchAttitudes", ids });
  }

  describe(change: StationReport): void {
    if (change.name && this.http.station) this.http.station = { ...this.http.station, name: change.name };
    this.#order({ kind: "describe", change });
  }

  shareCamera(view: View, viaIds: string[]): void {
    this.#order({ kind: "shareCamera", view, viaIds });
  }

  #order(order: Order, transfer: ArrayBuffer[] = []): void {
    this.#worker.postMessage({ ...order, pageMs: performance.now() } satisfies TimedOrder, transfer);
  }

  #hear({ workerMs, gatewayMs, lastFailure, events, transfers }: News): void {
    this.lastFailure = lastFailure;
    this.#workerClock.observe(workerMs, nowMs());
    this.#gatewayAheadMs = gatewayMs - workerMs;
    // First, so that a listener that throws cannot lose a buffer.
    for (const { name, transfer } of transfers) this.receivers[name].open(transfer);
    for (const { name, value } of events) this.#emit(name, value);
    for (const { name, transfer } of transfers) {
      const { frame } = this.receivers[name];
      if (name === "frame") this.#meter.countDataFrames(transfer.frameCount);
      if (frame && transfer.frameCount > 0) this.#emit(name, frame);
    }
  }

  #emit<Name extends EventName>(name: Name, value: StageEvents[Name]): void {
    for (const listener of this.#listeners[name] ?? []) listener(value);
  }
}
