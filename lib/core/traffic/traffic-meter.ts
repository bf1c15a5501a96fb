import { create } from "@bufbuild/protobuf";
import { type Traffic, TrafficSchema } from "#proto";
import { type Loss, lossPercent } from "./loss.ts";

const WINDOW_MS = 1000;

/** A total, and how fast it grew over about the last second. Only `sample` looks at the time, so counting is free. */
class Rate {
  total = 0;
  perSecond = 0;
  readonly #samples: Array<{ atMs: number; total: number }>;

  constructor(nowMs: number) {
    this.#samples = [{ atMs: nowMs, total: 0 }];
  }

  /** Call it a few times a second. */
  sample(nowMs: number): void {
    const samples = this.#samples;
    samples.push({ atMs: nowMs, total: this.total });
    while (nowMs - samples[1].atMs >= WINDOW_MS) samples.shift();
    this.perSecond = ((this.total - samples[0].total) * 1000) / Math.max(nowMs - samples[0].atMs, WINDOW_MS);
  }
}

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

  countError(reason: string, count = 1): void {
    this.parseErrors += count;
    this.errors[reason] = (this.errors[reason] ?? 0) + count;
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
