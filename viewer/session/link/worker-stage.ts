import { signal } from "@preact/signals";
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
import { type StreamAddress, StreamConnection } from "./stream-connection.ts";
import { type EventName, type StreamUpdate, SWARMS } from "./stream-messages.ts";

/** The wait before a new worker starts, by the number of failures in a row. */
const RESTART_MS = [0, 250, 1000, 3000];
/** After this many in a row, the operator is told. */
const TOLD_FAILURES = 3;
/** A worker that has run for this long ends the row. It is longer than a silent one is waited for. */
const RECOVERED_AFTER_MS = 30_000;

type Call = Parameters<StreamConnection["call"]>[0];
type Listeners = { [Name in EventName]?: ((value: StageEvents[Name]) => void)[] };

/**
 * The client's `Stage`, with its stream in a worker; its methods mean the same. The difference is that frames come no
 * faster than `askForFrames` is called, and bring the drawn swarm with them. A worker that fails is replaced, which
 * listeners see as a dropped connection.
 */
export class WorkerStage extends Api {
  lastFailure = "no answer";
  readonly receivers = { frame: new FrameReceiver(), plan: new FrameReceiver() };
  /** The worker fails again and again, though it is started afresh each time. */
  readonly isFailing = signal(false);
  readonly #listeners: Listeners = {};
  readonly #meter: CostMeter;
  readonly #address: StreamAddress;
  /** The last call of each kind whose effect lasts, which a new worker needs too. */
  readonly #lastingCalls = new Map<string, Call>();
  #connection: StreamConnection;
  #startedAtMs = 0;
  #failures = 0;
  #report: StationReport = {};
  readonly #workerClock = new RemoteClock();
  /** Of the worker's clock. */
  #gatewayAheadMs = 0;

  constructor(gatewayUrl: string, station: StationLabel, layer: Layer, meter: CostMeter) {
    super(gatewayUrl, { station });
    this.#meter = meter;
    this.#address = { gatewayUrl, station, layer };
    this.#connection = this.#connect();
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
      if (buffers.length > 0) this.#connection.ask({ name, buffers, pageMs: performance.now() });
    }
  }

  setDrawOptions(options: DrawOptions): void {
    this.#callLasting("drawOptions", (calls) => calls.setDrawOptions(options, performance.now()));
  }

  /** While this is on, the frame and the drawn swarm stay as they were through an outage. */
  keepLastPicture(isOn: boolean): void {
    this.#callLasting("lastPicture", (calls) => calls.keepLastPicture(isOn));
  }

  pauseFrames(): void {
    this.#callLasting("flow", ({ stage }) => stage.pauseFrames());
  }

  resumeFrames(): void {
    this.#callLasting("flow", ({ stage }) => stage.resumeFrames());
  }

  refresh(): void {
    this.#connection.call(({ stage }) => stage.refresh());
  }

  watchAttitudes(ids: readonly number[]): void {
    this.#callLasting("attitudes", ({ stage }) => stage.watchAttitudes(ids));
  }

  watchDmx(isOn: boolean): void {
    this.#callLasting("dmx", ({ stage }) => stage.watchDmx(isOn));
  }

  describe(change: StationReport): void {
    if (change.name && this.http.station) this.http.station = { ...this.http.station, name: change.name };
    this.#report = { ...this.#report, ...change };
    this.#callLasting("report", ({ stage }) => stage.describe(this.#report));
  }

  shareCamera(view: View, viaIds: string[]): void {
    this.#connection.call(({ stage }) => stage.shareCamera(view, viaIds));
  }

  #callLasting(kind: string, call: Call): void {
    this.#lastingCalls.set(kind, call);
    this.#connection.call(call);
  }

  #connect(): StreamConnection {
    this.#startedAtMs = nowMs();
    const connection = new StreamConnection(this.#address, {
      // Reading `data` is what unpacks a message, so that is timed too.
      onUpdate: (event) => this.#meter.time(() => this.#receive(event.data)),
      onFailure: (cause) => this.#restart(cause),
    });
    for (const call of this.#lastingCalls.values()) connection.call(call);
    return connection;
  }

  #restart(cause: unknown): void {
    console.warn("The stream's worker failed, and is started again.", cause);
    if (nowMs() - this.#startedAtMs > RECOVERED_AFTER_MS) this.#failures = 0;
    const waitMs = RESTART_MS[Math.min(this.#failures++, RESTART_MS.length - 1)];
    this.isFailing.value = this.#failures >= TOLD_FAILURES;
    this.#emit("connection", false);
    setTimeout(() => (this.#connection = this.#connect()), waitMs);
  }

  #receive({ workerMs, gatewayMs, lastFailure, events, transfers }: StreamUpdate): void {
    // The picture moves again, so it must not be called frozen.
    if (events.some(({ name }) => name === "status")) this.isFailing.value = false;
    this.lastFailure = lastFailure;
    this.#workerClock.observe(workerMs, nowMs());
    this.#gatewayAheadMs = gatewayMs - workerMs;
    for (const { name, transfer } of transfers) this.receivers[name].open(transfer);
    for (const { name, value } of events) this.#emit(name, value);
    for (const { name, transfer } of transfers) {
      const { frame } = this.receivers[name];
      if (name === "frame") this.#meter.countDataFrames(transfer.frameCount);
      if (!frame || transfer.frameCount === 0) continue;
      this.#emit(name, frame);
      this.receivers[name].announce();
    }
  }

  #emit<Name extends EventName>(name: Name, value: StageEvents[Name]): void {
    for (const listener of this.#listeners[name] ?? []) {
      try {
        listener(value);
      } catch (error) {
        // A notice is not sent twice, so one listener's error must not keep it from the others.
        reportError(error);
      }
    }
  }
}
