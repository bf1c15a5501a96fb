import { create } from "@bufbuild/protobuf";
import { describeErrorReason, type ErrorReason } from "#contract/problems/ingest-problems.ts";
import { addLoss, type Loss } from "#core/traffic/loss.ts";
import { TrafficMeter } from "#core/traffic/traffic-meter.ts";
import type { LdlinkReader } from "#formats/ldlink/reader.ts";
import type { Reading } from "#formats/mavlink/reader.ts";
import { type Source, SourceSchema } from "#proto";
import { nameOf, type Origin, plainAddress } from "../network/origin.ts";

/** One address and port: its counters, and the reader of its LDLink. MAVLink is read for all senders together. */
export class Sender {
  readonly origin: Origin;
  /** `address:port`. */
  readonly name: string;
  readonly isDemo: boolean;
  readonly meter: TrafficMeter;
  readonly ldlink: LdlinkReader;
  heardAtMs: number;
  /** It has sent drones or Sync, not just junk or Polls. */
  hasSentShowData = false;
  /** It has sent MAVLink from an aircraft. */
  hasSentTelemetry = false;
  /** Set while the last thing it sent that could be read was MAVLink. */
  mavlinkVersion: number | undefined;
  #mavlinkLoss: Loss | undefined;
  #lastError: ErrorReason | undefined;

  constructor(origin: Origin, isDemo: boolean, ldlink: LdlinkReader, nowMs: number) {
    this.origin = origin;
    this.name = nameOf(origin);
    this.isDemo = isDemo;
    this.meter = new TrafficMeter(nowMs);
    this.ldlink = ldlink;
    this.heardAtMs = nowMs;
  }

  /** Returns how many packets the datagram held. */
  receiveLdlink(datagram: Uint8Array, nowMs: number): number {
    this.heardAtMs = nowMs;
    const packets = this.ldlink.read(datagram, nowMs);
    this.meter.countDatagram(packets, datagram.length);
    return packets;
  }

  countMavlink({ packets, faults, version, loss, isFromVehicle }: Reading, bytes: number, nowMs: number): void {
    this.heardAtMs = nowMs;
    this.hasSentTelemetry ||= isFromVehicle;
    this.mavlinkVersion = version ?? this.mavlinkVersion;
    this.meter.countDatagram(packets, bytes);
    for (const fault of faults) this.countError(fault);
    if (loss.received === 0) return;
    this.#mavlinkLoss ??= { lost: 0, received: 0 };
    // A late frame may take back a loss from before this sender was listed.
    this.#mavlinkLoss.lost = Math.max(0, this.#mavlinkLoss.lost + loss.lost);
    this.#mavlinkLoss.received += loss.received;
  }

  toSource(ingest: string, nowMs: number): Source {
    const isMavlink = this.mavlinkVersion !== undefined;
    const version = this.mavlinkVersion ?? this.ldlink.version;
    const protocol = isMavlink ? "mavlink" : "ldlink";
    const { scheme, loss } = this.ldlink.readLoss();
    return create(SourceSchema, {
      address: plainAddress(this.origin.address),
      port: this.origin.port,
      protocol: version === undefined ? "unknown" : protocol,
      version,
      traffic: this.meter.toTraffic(addLoss(loss, this.#mavlinkLoss)),
      framesPerSecond: this.meter.frames.perSecond,
      sequenceHabit: isMavlink ? "packet" : scheme,
      ageMs: nowMs - this.heardAtMs,
      demo: this.isDemo,
      lastError: this.#lastError && describeErrorReason(this.#lastError, "api"),
      ingest,
    });
  }

  countError(reason: ErrorReason): void {
    this.meter.countError(reason);
    this.#lastError = reason;
  }
}
