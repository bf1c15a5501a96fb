import { create } from "@bufbuild/protobuf";
import type { Frame } from "../../lib/ldlink/pending-frame.ts";
import { type LdlinkListener, LdlinkReader, type LdlinkSettings } from "../../lib/ldlink/reader.ts";
import { describeErrorReason, type ErrorReason } from "../../lib/problems/ingest-problems.ts";
import { TrafficMeter } from "../../lib/traffic/traffic-meter.ts";
import { type Source, SourceSchema } from "../../proto/index.ts";

/** Where a datagram came from, as the socket names it. */
export interface Origin {
  address: string;
  port: number;
}

/** Told what every sender's packets mean. */
export interface SenderListener {
  onShowData(sender: Sender): void;
  onFrame(sender: Sender, frame: Frame): void;
  onFault(sender: Sender, reason: ErrorReason): void;
  onPoll(sender: Sender): void;
  onCommand(sender: Sender, universe: number, payload: Uint8Array): void;
}

const MAVLINK_V1_START = 0xfe;
const MAVLINK_V2_START = 0xfd;

/** A socket bound to `::` sees IPv4 senders as `::ffff:a.b.c.d`. */
export function plainAddress(address: string): string {
  return address.replace(/^::ffff:(?=\d+\.)/, "");
}

/** One address and port: its counters, and the reader of its protocol. */
export class Sender implements LdlinkListener {
  readonly origin: Origin;
  /** `address:port`. */
  readonly name: string;
  readonly isDemo: boolean;
  readonly meter: TrafficMeter;
  readonly ldlink: LdlinkReader;
  heardAtMs: number;
  /** It has sent drones or Sync, not just junk or Polls. */
  hasSentShowData = false;
  readonly #listener: SenderListener;
  #lastError: ErrorReason | undefined;

  constructor(origin: Origin, isDemo: boolean, listener: SenderListener, settings: LdlinkSettings, nowMs: number) {
    const address = plainAddress(origin.address);
    this.origin = origin;
    this.name = `${address.includes(":") ? `[${address}]` : address}:${origin.port}`;
    this.isDemo = isDemo;
    this.meter = new TrafficMeter(nowMs);
    this.ldlink = new LdlinkReader(this, settings);
    this.heardAtMs = nowMs;
    this.#listener = listener;
  }

  /** Returns how many packets the datagram held. */
  receive(datagram: Uint8Array, nowMs: number): number {
    this.heardAtMs = nowMs;
    let packets = 1;
    if (datagram[0] === MAVLINK_V1_START || datagram[0] === MAVLINK_V2_START) this.onFault("mavlink");
    else packets = this.ldlink.read(datagram, nowMs);
    this.meter.countDatagram(packets, datagram.length);
    return packets;
  }

  toSource(ingest: string, nowMs: number): Source {
    const { version } = this.ldlink;
    const { habit, loss } = this.ldlink.readLoss();
    return create(SourceSchema, {
      address: plainAddress(this.origin.address),
      port: this.origin.port,
      protocol: version === undefined ? "unknown" : "ldlink",
      version,
      traffic: this.meter.toTraffic(loss),
      framesPerSecond: this.meter.frames.perSecond,
      sequenceHabit: habit,
      ageMs: nowMs - this.heardAtMs,
      demo: this.isDemo,
      lastError: this.#lastError && describeErrorReason(this.#lastError, "en"),
      ingest,
    });
  }

  onShowData(): void {
    this.hasSentShowData = true;
    this.#listener.onShowData(this);
  }

  onFrame(frame: Frame): void {
    this.meter.frames.total++;
    this.#listener.onFrame(this, frame);
  }

  onFault(reason: ErrorReason): void {
    this.meter.countError(reason);
    this.#lastError = reason;
    this.#listener.onFault(this, reason);
  }

  onPoll(): void {
    this.#listener.onPoll(this);
  }

  onCommand(universe: number, payload: Uint8Array): void {
    this.#listener.onCommand(this, universe, payload);
  }
}
