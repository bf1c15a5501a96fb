import { signal } from "@preact/signals";
import type { Stats } from "../../client/index.ts";

export const HISTORY_MS = 120_000;
/** Status comes once a second, so a longer silence is a gap in the line. */
const LONGEST_JOINED_MS = 3000;

export interface Sample extends Pick<Stats, "packetsPerSecond" | "packetLossPercent"> {
  /** On the page's clock. */
  timeMs: number;
}

export class TrafficHistory {
  readonly samples = signal<Sample[]>([]);

  add(timeMs: number, { packetsPerSecond, packetLossPercent }: Omit<Sample, "timeMs">): void {
    const kept = this.samples.peek().filter((sample) => timeMs - sample.timeMs <= HISTORY_MS);
    this.samples.value = [...kept, { timeMs, packetsPerSecond, packetLossPercent }];
  }
}

/** An SVG path in a box of 100 × 100, with `nowMs` at its right edge and `top` at its top. */
export function chartPath(
  samples: Sample[],
  figure: Exclude<keyof Sample, "timeMs">,
  top: number,
  nowMs: number,
): string {
  return samples
    .map((sample, index) => {
      const isJoined = index > 0 && sample.timeMs - samples[index - 1].timeMs <= LONGEST_JOINED_MS;
      const x = 100 - (100 * (nowMs - sample.timeMs)) / HISTORY_MS;
      return `${isJoined ? "L" : "M"}${x.toFixed(1)} ${(100 - (100 * sample[figure]) / top).toFixed(1)}`;
    })
    .join("");
}

/** The least of 1, 2 or 5 times a power of ten that holds a value, and at least 1. */
export function chartTop(highest: number): number {
  const decade = 10 ** Math.floor(Math.log10(Math.max(1, highest)));
  return decade * ([1, 2, 5].find((step) => step * decade >= highest) ?? 10);
}
