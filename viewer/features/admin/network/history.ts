import { signal } from "@preact/signals";
import type { Stats } from "#client/index.ts";
import { type Point, roundStep, withGaps } from "#core/charts/chart-geometry.ts";
import { measuredStats } from "#session/link/measured-stats.ts";
import { perSession } from "#session/session.ts";

export const HISTORY_MS = 120_000;
const SAMPLE_MS = 1000;
/** A longer time without a sample is a gap in the line. */
const GAP_MS = 3000;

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

export function pointsOf(samples: Sample[], figure: Figure): Point[] {
  const points = samples.map((sample): Point => [sample.timeMs, sample[figure]]);
  return withGaps(points, GAP_MS);
}

/** A round number that holds the value, and at least 1. */
export function chartTop(highest: number): number {
  return roundStep(Math.max(1, highest));
}

export const trafficHistoryOf = perSession(({ link }) => {
  const history = new TrafficHistory();
  const sample = (): void => {
    const stats = measuredStats(link.status.peek());
    if (stats) history.add(performance.now(), stats);
  };
  // A status comes only when it changes, which on an idle stage is never. The timer alone would stall in a hidden page.
  link.stage.on("status", sample);
  setInterval(sample, SAMPLE_MS);
  return history;
});
