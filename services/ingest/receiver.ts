import type { Frame } from "../../lib/ldlink/pending-frame.ts";
import type { LdlinkSettings } from "../../lib/ldlink/reader.ts";
import type { ErrorReason } from "../../lib/problems/ingest-problems.ts";
import { RateLimit } from "../../lib/traffic/rate-limit.ts";
import { TrafficMeter } from "../../lib/traffic/traffic-meter.ts";
import { type Origin, Sender, type SenderListener } from "./sender.ts";
import { SenderTable } from "./sender-table.ts";

/** Both are for all senders together. A source address can be forged, so replies must not make us an amplifier. */
const POLL_REPLIES_PER_SECOND = 10;
const COMMAND_EVENTS_PER_SECOND = 50;

/** Where the receiver's findings go. */
export interface ReceiverOutput {
  frame(sender: Sender, frame: Frame): void;
  command(sender: Sender, universe: number, payload: Uint8Array): void;
  answerPoll(origin: Origin): void;
  /** A sender other than the demo has sent drones or Sync. It comes before any frame of theirs. */
  realData(): void;
}

/** Turns the datagrams of all senders into frames and counters. It has no socket and no clock. */
export class Receiver implements SenderListener {
  readonly senders = new SenderTable();
  /** All senders together, those no longer listed included. */
  readonly meter: TrafficMeter;
  commands = 0;
  polls = 0;
  latestError: { sender: string; reason: ErrorReason } | undefined;

  readonly #output: ReceiverOutput;
  readonly #settings: LdlinkSettings;
  readonly #pollLimit = new RateLimit(POLL_REPLIES_PER_SECOND);
  readonly #commandLimit = new RateLimit(COMMAND_EVENTS_PER_SECOND);

  constructor(output: ReceiverOutput, settings: LdlinkSettings, nowMs: number) {
    this.#output = output;
    this.#settings = settings;
    this.meter = new TrafficMeter(nowMs);
  }

  /** Returns when the sender's pending frame times out, which is the time to call `expireFrames`. */
  receive(datagram: Uint8Array, origin: Origin, nowMs: number, isDemo = false): number {
    const known = this.senders.find(origin);
    const sender = known ?? new Sender(origin, isDemo, this, this.#settings, nowMs);
    this.meter.countDatagram(sender.receive(datagram, nowMs), datagram.length);
    if (!known) this.senders.add(sender);
    return sender.ldlink.frames.deadlineMs;
  }

  /** Ends the frames that had timed out when all datagrams up to `readUpToMs` were in. Returns the next deadline. */
  expireFrames(readUpToMs: number): number {
    let nextMs = Number.POSITIVE_INFINITY;
    for (const { ldlink } of this.senders) {
      ldlink.frames.expire(readUpToMs);
      nextMs = Math.min(nextMs, ldlink.frames.deadlineMs);
    }
    return nextMs;
  }

  /** Updates the rates and lets silent senders go. Call it a few times a second. */
  sample(nowMs: number): void {
    this.senders.expire(nowMs);
    this.meter.sample(nowMs);
    for (const sender of this.senders) sender.meter.sample(nowMs);
  }

  discardDemo(): void {
    for (const sender of this.senders) if (sender.isDemo) this.senders.discard(sender);
  }

  onShowData(sender: Sender): void {
    if (!sender.isDemo) this.#output.realData();
  }

  onFrame(sender: Sender, frame: Frame): void {
    this.meter.frames.total++;
    this.#output.frame(sender, frame);
  }

  onFault(sender: Sender, reason: ErrorReason): void {
    this.meter.countError(reason);
    this.latestError = { sender: sender.name, reason };
  }

  onPoll(sender: Sender): void {
    this.polls++;
    if (this.#pollLimit.allows(sender.heardAtMs)) this.#output.answerPoll(sender.origin);
  }

  onCommand(sender: Sender, universe: number, payload: Uint8Array): void {
    this.commands++;
    if (this.#commandLimit.allows(sender.heardAtMs)) this.#output.command(sender, universe, payload);
  }
}
