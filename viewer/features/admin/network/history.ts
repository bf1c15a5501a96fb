import { signal } from "@preact/signals";
import type { Stats } from "#client/index.ts";
import { perSession } from "#session/session.ts";
import { roundStep } from "#ui/language/quantities.ts";

export const HISTORY_MS = 120_000;
/** Status comes once a second, so a longer silence is a gap in the line. */
const LONGEST_JOINED_MS = 3000;

export interface Sample extends Pick<Stats, "packetsPerSecond" | "recentLossPercent"> {
  /** On the page's clock. */
  timeMs: number;
}
export type Figure = Exclude<keyof Sample, "timeMs">;

export class TrafficHistory {
  readonly samples = signal<Sample[]>([]);

  add(timeMs: number, { packetsPerSecond, recentLossPercent }: Pick<Sample, Figure>): void {
    const kept = this.samples.peek().filter((sample) => timeMs - sample.timeMs <= HISTORY_MS);
    this.samples.value = [...kept, { timeMs, packetsPerSecond, recentLossPercent }];
  }
}

/** An SVG path in a box of 100 × 100, with `nowMs` at its right edge and `top` at its top. */
export function chartPath(samples: Sample[], figure: Figure, top: number, nowMs: number): string {
  let path = "";
  let previousMs = -Infinity;
  for (const { timeMs, [figure]: value } of samples) {
    if (value === null) {
      previousMs = -Infinity;
      continue;
    }
    const x = 100 - (100 * (nowMs - timeMs)) / HISTORY_MS;
    const y = 100 - (100 * value) / top;
    path += `${timeMs - previousMs <= LONGEST_JOINED_MS ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`;
    previousMs = timeMs;
  }
  return path;
}

/** A round number that holds the value, and at least 1. */
export function chartTop(highest: number): number {
  return roundStep(Math.max(1, highest));
}

export const trafficHistoryOf = perSession(({ link }) => {
  const history = new TrafficHistory();
  link.stage.on("status", ({ stats }) => history.add(performance.now(), stats));
  return history;
});
