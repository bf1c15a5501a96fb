import { create } from "@bufbuild/protobuf";
import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { pickSamples } from "#contract/telemetry/samples.ts";
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import { TrafficMeter } from "#core/traffic/traffic-meter.ts";
import type { Frame } from "#formats/ldlink/pending-frame.ts";
import { pollReply } from "#formats/ldlink/writer.ts";
import type { TelemetryBatch } from "#formats/mavlink/batch.ts";
import {
  CommandReceivedSchema,
  IngestReportSchema,
  InputFrameSchema,
  RelayedDronesSchema,
  StartReportsSchema,
  TelemetrySchema,
} from "#proto";
import { AddressSet } from "#runtime/network/address-set.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { DemoSwitch } from "./demo/demo-switch.ts";
import type { InputPort } from "./network/input-port.ts";
import type { Origin } from "./network/origin.ts";
import type { Sockets } from "./network/sockets.ts";
import { DatagramFilter } from "./receiver/datagram-filter.ts";
import { FrameTimer } from "./receiver/frame-timer.ts";
import { Receiver, type ReceiverOutput } from "./receiver/receiver.ts";
import { ReceiverProblems } from "./receiver/receiver-problems.ts";
import type { Sender } from "./receiver/sender.ts";
import { startingSettings } from "./settings/starting-settings.ts";
import type { ServerStatus } from "./skybrush/server-status.ts";
import { UdpIds } from "./skybrush/udp-ids.ts";

/** How often counters are reported while packets arrive. */
export const TICK_MS = 250;
const TICKS_PER_IDLE_REPORT = 4;
/** A longer time between two ticks is a hang, which recordings mark. */
const STALL_MS = 1000;
const START_FIELDS = ["showClockS", "showStartGpsMs", "authorisation"] as const;

type Context = Pick<ServiceContext, "bus" | "epoch" | "instance" | "options" | "problems">;

/** Reads datagrams from the sockets, and publishes frames, events and reports on the bus. */
export class Ingest implements ReceiverOutput {
  readonly receiver: Receiver;
  readonly demo: DemoSwitch;
  readonly filter = new DatagramFilter();
  /** From state's latest status, for replies to Poll. */
  connectedDrones = 0;
  readonly udpIds = new UdpIds();
  /** The Skybrush Servers, and the lines of all of them. Apart from the receiver's, whose bytes size the UDP buffer. */
  servers: ServerStatus[] = [];
  readonly serverMeter: TrafficMeter;

  readonly #context: Context;
  readonly #sockets: Sockets;
  /** The receiver reads this very object for every packet. */
  readonly #settings: ReceiverSettings;
  /** The socket's first address, to which the demo sends. */
  readonly #startedOn: Origin;
  readonly #now: () => number;
  readonly #frameTimer: FrameTimer;
  readonly #problems: ReceiverProblems;
  #aircraftSenders = new AddressSet([]);
  #frameSequence = 0;
  #replySequence = 0;
  #reportedPackets = 0;
  #ticksSinceReport = 0;
  #tickedAtMs = Number.POSITIVE_INFINITY;

  constructor(context: Context, sockets: Sockets, now: () => number) {
    this.#context = context;
    this.#sockets = sockets;
    this.#settings = startingSettings(context.options);
    this.#startedOn = { address: sockets.address, port: sockets.port };
    this.#now = now;
    this.receiver = new Receiver(this, this.#settings, now());
    this.serverMeter = new TrafficMeter(now());
    this.demo = new DemoSwitch(sockets.address, () => this.#clearDemo(), now);
    this.#frameTimer = new FrameTimer((readUpToMs) => this.receiver.expireFrames(readUpToMs), now);
    this.#problems = new ReceiverProblems(context.problems);
    sockets.onDatagram((datagram, origin, input) => this.#receive(datagram, origin, input));
  }

  /** Call it once the sockets are where the settings say. */
  configure(settings: ReceiverSettings): void {
    Object.assign(this.#settings, settings);
    this.#aircraftSenders = new AddressSet(settings.aircraftSenders);
    this.filter.configure(settings);
    this.filter.check(this.#context.problems, this.#now());
    const { address, port } = this.#sockets;
    if (address !== this.#startedOn.address || port !== this.#startedOn.port) this.demo.end();
    this.report();
  }

  tick(): void {
    const nowMs = this.#now();
    this.receiver.sample(nowMs);
    this.serverMeter.sample(nowMs);
    this.#problems.check(this.receiver, this.#sockets, nowMs);
    this.#problems.checkGroundStation(this.receiver, this.servers.length > 0, nowMs);
    this.filter.check(this.#context.problems, nowMs);
    const hasNewPackets = this.receiver.meter.packets.total + this.serverMeter.packets.total !== this.#reportedPackets;
    const sinceTickMs = nowMs - this.#tickedAtMs;
    this.#tickedAtMs = nowMs;
    if (sinceTickMs > STALL_MS) this.report(sinceTickMs);
    else if (hasNewPackets || ++this.#ticksSinceReport >= TICKS_PER_IDLE_REPORT) this.report();
  }

  report(stalledMs = 0): void {
    const { bus, epoch, instance } = this.#context;
    const { meter, senders } = this.receiver;
    const nowMs = this.#now();
    const traffic = meter.toTraffic(this.receiver.loss());
    const lines = this.serverMeter.toTraffic(undefined);
    for (const key of ["packets", "bytes", "packetsPerSecond", "bytesPerSecond"] as const) traffic[key] += lines[key];
    this.#reportedPackets = traffic.packets;
    this.#ticksSinceReport = 0;
    bus.publish(IngestReportSchema, {
      instance,
      epoch,
      traffic,
      sources: [...this.servers, ...senders].map((sender) => sender.toSource(instance, nowMs)),
      demo: this.demo.isRunning,
      udpPort: this.#sockets.port,
      stalledMs,
      receiveBufferBytes: this.#sockets.receiveBufferBytes,
      kernelDrops: this.#sockets.kernelDrops.total,
    });
  }

  async stop(): Promise<void> {
    await this.demo.stop();
    await this.#sockets.close();
    this.#frameTimer.stop();
    this.receiver.expireFrames(Number.POSITIVE_INFINITY);
  }

  frame(sender: Sender, frame: Frame): void {
    const [positionIds, colorIds] = [bytesOf(frame.positionIds), bytesOf(frame.colorIds)];
    const colorsSameDrones = Buffer.compare(colorIds, positionIds) === 0;
    if (!sender.isDemo) {
      this.udpIds.mark(frame.positionIds);
      if (!colorsSameDrones) this.udpIds.mark(frame.colorIds);
    }
    if (this.filter.isRelay(sender.name)) {
      const ids = colorsSameDrones ? positionIds : Buffer.concat([positionIds, colorIds]);
      this.#context.bus.publish(RelayedDronesSchema, { ids, sender: sender.name });
    }
    this.#context.bus.publish(InputFrameSchema, {
      epoch: this.#context.epoch,
      sequence: ++this.#frameSequence,
      sentAtMs: this.#now(),
      arrivedAtMs: frame.arrivedAtMs,
      sender: sender.name,
      demo: sender.isDemo,
      demoClock: sender.isDemo ? this.demo.clockAt(frame.arrivedAtMs) : undefined,
      fromAircraft: this.#isFromAircraft(sender),
      positionIds,
      positionsM: bytesOf(frame.positionsM),
      colorIds: colorsSameDrones ? undefined : colorIds,
      colors: frame.colors,
    });
  }

  telemetry({ positionTimes, ...batch }: TelemetryBatch): void {
    this.udpIds.mark(columnOf(Uint16Array, batch.telemetry.heardIds ?? new Uint8Array()));
    this.#publishTelemetry(batch);
  }

  serverTelemetry(batch: Omit<TelemetryBatch, "positionTimes">): void {
    this.realData();
    this.#publishTelemetry(batch);
  }

  command(sender: Sender, universe: number, payload: Uint8Array): void {
    this.#context.bus.publish(CommandReceivedSchema, { sender: sender.name, universe, payload });
  }

  answerPoll(origin: Origin): void {
    this.#sockets.send(pollReply(this.connectedDrones, this.#context.options.stageName, this.#replySequence++), origin);
  }

  realData(): void {
    this.demo.end();
  }

  #publishTelemetry(batch: Omit<TelemetryBatch, "positionTimes">): void {
    const { bus, epoch } = this.#context;
    const sentAtMs = this.#now();
    bus.publish(InputFrameSchema, { ...batch, epoch, sequence: ++this.#frameSequence, sentAtMs });
    const all = create(TelemetrySchema, batch.telemetry);
    const telemetry = { heardIds: all.heardIds, ...pickSamples(all, START_FIELDS) };
    bus.publish(StartReportsSchema, { epoch, sentAtMs, arrivedAtMs: batch.arrivedAtMs, telemetry });
  }

  #receive(datagram: Uint8Array, origin: Origin, input: InputPort): void {
    const nowMs = this.#now();
    const isDemo = this.demo.isFrom(origin, nowMs);
    const isLateDemo = isDemo && (!this.demo.isRunning || input.mavlinkOnly);
    const isAdmitted = !isLateDemo && this.filter.admits(datagram, origin, nowMs, isDemo);
    this.#frameTimer.noteDatagram(
      isAdmitted ? this.receiver.receive(datagram, origin, nowMs, isDemo, input) : Number.POSITIVE_INFINITY,
    );
  }

  #isFromAircraft({ isDemo, origin }: Sender): boolean {
    return !isDemo && this.#settings.aircraftSenders.length > 0 && this.#aircraftSenders.has(origin.address);
  }

  #clearDemo(): void {
    this.receiver.discardDemo();
    this.report();
  }
}
