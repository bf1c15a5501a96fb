import { type Remote, transfer, wrap } from "comlink";
import {
  Api,
  type Frame,
  type Layer,
  type StageEvents,
  type StationLabel,
  type StationReport,
  type View,
} from "#client/index.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { FrameReceiver } from "../frames/frame-receiver.ts";
import type { DrawOptions } from "../frames/frame-sender.ts";
import type { CostMeter } from "./cost-meter.ts";
import { type EventName, type FrameRequest, type StreamUpdate, SWARMS } from "./stream-messages.ts";
import type { Connect, StreamCalls } from "./stream-worker.ts";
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
  readonly #stream: Remote<StreamCalls>;
  readonly #framePort: MessagePort;
  readonly #listeners: Listeners = {};
  readonly #meter: CostMeter;
  readonly #workerClock = new RemoteClock();
  /** Of the worker's clock. */
  #gatewayAheadMs = 0;

  constructor(gatewayUrl: string, station: StationLabel, layer: Layer, meter: CostMeter) {
    super(gatewayUrl, { station });
    this.#meter = meter;
    const [calls, frames] = [new MessageChannel(), new MessageChannel()];
    const handOver = (port: MessagePort): MessagePort => transfer(port, [port]);
    void wrap<Connect>(this.#worker)(gatewayUrl, station, layer, handOver(calls.port2), handOver(frames.port2));
    this.#stream = wrap(calls.port1);
    this.#framePort = frames.port1;
    // Reading `data` is what unpacks a message, so that is timed too.
    this.#framePort.onmessage = (event: MessageEvent<StreamUpdate>) => meter.time(() => this.#receive(event.data));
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
      if (buffers.length === 0) continue;
      this.#framePort.postMessage({ name, buffers, pageMs: performance.now() } satisfies FrameRequest, buffers);
    }
  }

  setDrawOptions(options: DrawOptions): void {
    void this.#stream.setDrawOptions(options, performance.now());
  }

  pauseFrames(): void {
    void this.#stream.stage.pauseFrames();
  }

  resumeFrames(): void {
    void this.#stream.stage.resumeFrames();
  }

  refresh(): void {
    void this.#stream.stage.refresh();
  }

  watchAttitudes(ids: readonly number[]): void {
    void this.#stream.stage.watchAttitudes(ids);
  }

  describe(change: StationReport): void {
    if (change.name && this.http.station) this.http.station = { ...this.http.station, name: change.name };
    void this.#stream.stage.describe(change);
  }

  shareCamera(view: View, viaIds: string[]): void {
    void this.#stream.stage.shareCamera(view, viaIds);
  }

  #receive({ workerMs, gatewayMs, lastFailure, events, transfers }: StreamUpdate): void {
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
