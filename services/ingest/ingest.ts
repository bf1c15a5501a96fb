import { bytesOf } from "../../lib/columns/columns.ts";
import type { Frame } from "../../lib/ldlink/pending-frame.ts";
import { pollReply } from "../../lib/ldlink/poll-reply.ts";
import type { ServiceContext } from "../../lib/service/service.ts";
import { CommandReceivedSchema, IngestReportSchema, InputFrameSchema } from "../../proto/index.ts";
import { DemoSwitch } from "./demo-switch.ts";
import { FrameTimer } from "./frame-timer.ts";
import { ProblemWatch, type SocketHealth } from "./problem-watch.ts";
import { Receiver, type ReceiverOutput } from "./receiver.ts";
import type { Origin, Sender } from "./sender.ts";
import type { UdpListener } from "./udp-listener.ts";

/** How often counters are reported while packets arrive. */
export const TICK_MS = 250;
const TICKS_PER_IDLE_REPORT = 4;

type Context = Pick<ServiceContext, "bus" | "epoch" | "instance" | "options" | "problems">;

/** Stands between the socket and the bus: datagrams in; frames, events and reports out. */
export class Ingest implements ReceiverOutput {
  readonly receiver: Receiver;
  readonly demo: DemoSwitch;
  readonly socketHealth: SocketHealth;
  /** As state last told it, for answers to Poll. */
  connectedDrones = 0;

  readonly #context: Context;
  readonly #socket: UdpListener;
  readonly #now: () => number;
  readonly #frameTimer: FrameTimer;
  readonly #problemWatch: ProblemWatch;
  #frameSequence = 0;
  #replySequence = 0;
  #reportedPackets = 0;
  #ticksSinceReport = 0;

  constructor(context: Context, socket: UdpListener, now: () => number) {
    this.#context = context;
    this.#socket = socket;
    this.#now = now;
    this.receiver = new Receiver(this, { universeZero: context.options.universeZero ?? "auto" }, now());
    this.demo = new DemoSwitch(socket.address, () => this.#clearDemo(), now);
    this.socketHealth = { receiveBufferBytes: socket.receiveBufferBytes, kernelDrops: undefined };
    this.#frameTimer = new FrameTimer((readUpToMs) => this.receiver.expireFrames(readUpToMs), now);
    this.#problemWatch = new ProblemWatch(context.problems);
    socket.onDatagram((datagram, origin) => this.#receive(datagram, origin));
  }

  tick(): void {
    const nowMs = this.#now();
    this.receiver.sample(nowMs);
    this.#problemWatch.check(this.receiver, this.socketHealth, nowMs);
    const hasNews = this.receiver.meter.packets.total !== this.#reportedPackets;
    if (hasNews || ++this.#ticksSinceReport >= TICKS_PER_IDLE_REPORT) this.report();
  }

  report(): void {
    const { bus, epoch, instance } = this.#context;
    const { meter, senders } = this.receiver;
    const nowMs = this.#now();
    this.#reportedPackets = meter.packets.total;
    this.#ticksSinceReport = 0;
    bus.publish(IngestReportSchema, {
      instance,
      epoch,
      traffic: meter.toTraffic(senders.loss()),
      sources: Array.from(senders, (sender) => sender.toSource(instance, nowMs)),
      demo: this.demo.isRunning,
      udpPort: this.#socket.port,
      ...this.socketHealth,
    });
  }

  async stop(): Promise<void> {
    await this.demo.stop();
    await this.#socket.close();
    this.#frameTimer.stop();
    this.receiver.expireFrames(Number.POSITIVE_INFINITY);
  }

  frame(sender: Sender, frame: Frame): void {
    const [positionIds, colorIds] = [bytesOf(frame.positionIds), bytesOf(frame.colorIds)];
    this.#context.bus.publish(InputFrameSchema, {
      epoch: this.#context.epoch,
      sequence: ++this.#frameSequence,
      sentAtMs: this.#now(),
      arrivedAtMs: frame.arrivedAtMs,
      sender: sender.name,
      demo: sender.isDemo,
      positionIds,
      positionsM: bytesOf(frame.positionsM),
      colorIds: Buffer.compare(colorIds, positionIds) === 0 ? undefined : colorIds,
      colors: frame.colors,
    });
  }

  command(sender: Sender, universe: number, payload: Uint8Array): void {
    this.#context.bus.publish(CommandReceivedSchema, { sender: sender.name, universe, payload });
  }

  answerPoll(origin: Origin): void {
    this.#socket.send(pollReply(this.connectedDrones, this.#context.options.stageName, this.#replySequence++), origin);
  }

  realData(): void {
    this.demo.end();
  }

  #receive(datagram: Uint8Array, origin: Origin): void {
    const nowMs = this.#now();
    const isDemo = this.demo.isFrom(origin, nowMs);
    const isStraggler = isDemo && !this.demo.isRunning;
    this.#frameTimer.noteDatagram(
      isStraggler ? Number.POSITIVE_INFINITY : this.receiver.receive(datagram, origin, nowMs, isDemo),
    );
  }

  #clearDemo(): void {
    this.receiver.discardDemo();
    this.report();
  }
}
