import { create } from "@bufbuild/protobuf";
import { type Traffic, TrafficSchema } from "#proto";
import { type Loss, lossPercent } from "./loss.ts";
import { Rate } from "./rate.ts";

/** Counts what one sender has sent, or all of them, in any protocol. */
export class TrafficMeter {
  readonly packets: Rate;
  readonly bytes: Rate;
  readonly frames: Rate;
  readonly errors: Record<string, number> = {};
  parseErrors = 0;

  constructor(nowMs: number) {
    this.packets = new Rate(nowMs);
    this.bytes = new Rate(nowMs);
    this.frames = new Rate(nowMs);
  }

  countDatagram(packets: number, bytes: number): void {
    this.packets.total += packets;
    this.bytes.total += bytes;
  }

  countError(reason: string): void {
    this.parseErrors++;
    this.errors[reason] = (this.errors[reason] ?? 0) + 1;
  }

  sample(nowMs: number): void {
    this.packets.sample(nowMs);
    this.bytes.sample(nowMs);
    this.frames.sample(nowMs);
  }

  toTraffic(loss: Loss | undefined): Traffic {
    return create(TrafficSchema, {
      packets: this.packets.total,
      bytes: this.bytes.total,
      packetsPerSecond: this.packets.perSecond,
      bytesPerSecond: this.bytes.perSecond,
      parseErrors: this.parseErrors,
      errors: { ...this.errors },
      lostPackets: loss?.lost,
      lossPercent: loss && lossPercent(loss),
    });
  }
}
