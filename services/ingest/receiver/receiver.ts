import type { ErrorReason } from "#contract/problems/ingest-problems.ts";
import { addLoss, type Loss } from "#core/traffic/loss.ts";
import { RateLimit } from "#core/traffic/rate-limit.ts";
import { TrafficMeter } from "#core/traffic/traffic-meter.ts";
import { MAGIC } from "#formats/ldlink/format.ts";
import type { Frame } from "#formats/ldlink/pending-frame.ts";
import { type LdlinkListener, LdlinkReader, type LdlinkSettings } from "#formats/ldlink/reader.ts";
import type { TelemetryBatch } from "#formats/mavlink/batch.ts";
import { holdsFrame, startsFrame } from "#formats/mavlink/frame.ts";
import { MavlinkReader, type MavlinkSettings } from "#formats/mavlink/reader.ts";
import { type InputPort, MAIN_INPUT } from "../network/input-port.ts";
import { nameOf, type Origin, plainAddress } from "../network/origin.ts";
import { Sender } from "./sender.ts";
import { SenderTable } from "./sender-table.ts";

/** Both are for all senders together. A source address can be forged, so replies must not make us an amplifier. */
const POLL_REPLIES_PER_SECOND = 10;
const COMMAND_EVENTS_PER_SECOND = 50;

/** Where the receiver's frames and events go. */
export interface ReceiverOutput {
  frame(sender: Sender, frame: Frame): void;
  telemetry(batch: TelemetryBatch): void;
  command(sender: Sender, universe: number, payload: Uint8Array): void;
  answerPoll(origin: Origin): void;
  /** A sender other than the demo has sent drones, Sync or an aircraft's MAVLink. Called before any frame of it. */
  realData(): void;
}

/** Turns the datagrams of all senders into frames and counters. It has no socket and no clock. */
export class Receiver {
  readonly senders = new SenderTable();
  readonly mavlink: MavlinkReader;
  /** All senders together, those no longer listed included. */
  readonly meter: TrafficMeter;
  commands = 0;
  polls = 0;
  latestError: { sender: string; reason: ErrorReason } | undefined;
  /** When drones last came from a sender other than the demo. */
  dronesHeardAtMs = Number.NEGATIVE_INFINITY;
  /** The latest message of a ground station. */
  latestGroundStation: { address: string; atMs: number } | undefined;

  readonly #output: ReceiverOutput;
  readonly #settings: LdlinkSettings;
  readonly #pollLimit = new RateLimit(POLL_REPLIES_PER_SECOND);
  readonly #commandLimit = new RateLimit(COMMAND_EVENTS_PER_SECOND);

  constructor(output: ReceiverOutput, settings: LdlinkSettings & MavlinkSettings, nowMs: number) {
    this.#output = output;
    this.#settings = settings;
    this.mavlink = new MavlinkReader(settings);
    this.meter = new TrafficMeter(nowMs);
  }

  /** Returns when the sender's pending frame or the MAVLink batch is due, which is the time to call `expireFrames`. */
  receive(datagram: Uint8Array, origin: Origin, nowMs: number, isDemo = false, input = MAIN_INPUT): number {
    const known = this.senders.find(origin);
    let frameDeadlineMs = Number.POSITIVE_INFINITY;
    if (input.mavlinkOnly || this.#isMavlink(datagram, origin, known, input)) {
      this.#receiveMavlink(datagram, origin, input, nowMs, known);
    } else {
      const sender = known ?? this.#newSender(origin, isDemo, nowMs);
      this.meter.countDatagram(sender.receiveLdlink(datagram, nowMs), datagram.length);
      if (!known) this.senders.add(sender);
      frameDeadlineMs = sender.ldlink.frames.deadlineMs;
    }
    // The timer waits for an empty socket, which steady traffic may never leave it.
    this.#flushTelemetry(nowMs);
    return Math.min(frameDeadlineMs, this.mavlink.deadlineMs);
  }

  /** Of all senders and both protocols. */
  loss(): Loss | undefined {
    return addLoss(this.senders.loss(), this.mavlink.loss());
  }

  /** Ends the frames that had timed out when all datagrams up to `readUpToMs` were in. Returns the next deadline. */
  expireFrames(readUpToMs: number): number {
    this.#flushTelemetry(readUpToMs);
    let nextMs = this.mavlink.deadlineMs;
    for (const { ldlink } of this.senders) {
      ldlink.frames.expire(readUpToMs);
      nextMs = Math.min(nextMs, ldlink.frames.deadlineMs);
    }
    return nextMs;
  }

  /** Updates the rates and lets silent senders go. Call it a few times a second. */
  sample(nowMs: number): void {
    this.senders.expire(nowMs);
    this.mavlink.components.expire(nowMs);
    if (this.mavlink.expireTexts(nowMs)) this.#flushTelemetry(Number.POSITIVE_INFINITY);
    const listedByName = new Map(Array.from(this.senders, (sender) => [sender.name, sender]));
    for (const name of this.mavlink.expireFragments(nowMs)) {
      const listed = listedByName.get(name);
      for (const meter of [this.meter, listed?.meter]) meter?.countDatagram(1, 0);
      listed?.countError("mavlinkTruncated");
      this.countError(name, "mavlinkTruncated");
    }
    this.meter.sample(nowMs);
    for (const sender of this.senders) sender.meter.sample(nowMs);
  }

  countError(sender: string, reason: ErrorReason, count = 1): void {
    this.meter.countError(reason, count);
    this.latestError = { sender, reason };
  }

  discardDemo(): void {
    for (const sender of this.senders) if (sender.isDemo) this.senders.discard(sender);
  }

  #newSender(origin: Origin, isDemo: boolean, nowMs: number): Sender {
    const listener: LdlinkListener = {
      onShowData: () => {
        sender.hasSentShowData = true;
        sender.mavlinkVersion = undefined;
        if (!isDemo) this.#hearDrones(sender.heardAtMs);
      },
      onFrame: (frame) => {
        sender.meter.frames.total++;
        this.meter.frames.total++;
        this.#output.frame(sender, frame);
      },
      onFault: (reason) => {
        sender.countError(reason);
        this.countError(sender.name, reason);
      },
      onPoll: () => {
        this.polls++;
        if (this.#pollLimit.allows(sender.heardAtMs)) this.#output.answerPoll(origin);
      },
      onCommand: (universe, payload) => {
        this.commands++;
        if (this.#commandLimit.allows(sender.heardAtMs)) this.#output.command(sender, universe, payload);
      },
    };
    const sender = new Sender(origin, isDemo, new LdlinkReader(listener, this.#settings), nowMs);
    return sender;
  }

  /** The first bytes tell, except that a serial bridge may begin a datagram in the middle of a frame. */
  #isMavlink(datagram: Uint8Array, origin: Origin, sender: Sender | undefined, input: InputPort): boolean {
    if (startsFrame(datagram, 0)) return true;
    if ((datagram[0] | (datagram[1] << 8) | (datagram[2] << 16) | (datagram[3] << 24)) === MAGIC) return false;
    if (sender?.mavlinkVersion !== undefined) return true;
    return this.mavlink.awaitsRestFrom(sender?.name ?? nameOf(origin), input) || holdsFrame(datagram);
  }

  #receiveMavlink(datagram: Uint8Array, origin: Origin, input: InputPort, nowMs: number, known?: Sender): void {
    const name = known?.name ?? nameOf(origin);
    const reading = this.mavlink.read(datagram, name, input, nowMs);
    this.meter.countDatagram(reading.packets, datagram.length);
    for (const fault of reading.faults) this.countError(name, fault);
    if (known) {
      known.countMavlink(reading, datagram.length, nowMs);
    } else if (this.senders.hasRoomForMavlink(reading.isFromVehicle)) {
      const sender = this.#newSender(origin, false, nowMs);
      sender.countMavlink(reading, datagram.length, nowMs);
      this.senders.add(sender);
    }
    if (reading.isFromVehicle) this.#hearDrones(nowMs);
    if (reading.isFromGroundStation) this.latestGroundStation = { address: plainAddress(origin.address), atMs: nowMs };
  }

  #hearDrones(nowMs: number): void {
    this.dronesHeardAtMs = nowMs;
    this.#output.realData();
  }

  #flushTelemetry(nowMs: number): void {
    const batch = this.mavlink.takeBatch(nowMs);
    if (!batch) return;
    this.meter.frames.total++;
    this.#output.telemetry(batch);
  }
}
