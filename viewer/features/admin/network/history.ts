import { signal } from "@preact/signals";
import type { Stats } from "#client/index.ts";
import { type Point, roundStep, withGaps } from "#core/charts/chart-geometry.ts";
import { perSession } from "#session/session.ts";

export const HISTORY_MS = 120_000;
/** While packets arrive, the status changes once a second, so a longer silence is a gap in the line. */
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
  link.stage.on("status", ({ stats }) => history.add(performance.now(), stats));
  return history;
});
