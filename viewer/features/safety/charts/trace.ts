import type { Point } from "#core/charts/chart-geometry.ts";
import { BRIDGED_S } from "#engines/safety/report/markup/chart.ts";

/** One quantity through a show: its worst value in each step of time, and null where nothing was measured. */
export interface Series {
  values: readonly (number | null)[];
  stepS: number;
  limit: number;
  /** The limit is a least value. */
  isLowBad: boolean;
}

/** Values further out are drawn at the edge, or one spike would flatten the chart and bury its limit. */
const MOST_LIMITS = 3;
const HEADROOM = 1.25;

/** Holds each value across a short gap to the next. A longer gap is a dropout, and stays empty. */
export function bridged(values: Series["values"], stepS: number): Series["values"] {
  const filled = [...values];
  let last = -Infinity;
  for (const [step, value] of values.entries()) {
    if (value === null) continue;
    if ((step - last) * stepS < BRIDGED_S) filled.fill(values[last], last, step);
    last = step;
  }
  return filled;
}

/** The value at the top of the chart. Its foot is 0. */
export function topOf({ values, limit }: Series): number {
  const highest = values.reduce<number>((most, value) => Math.max(most, value ?? 0), limit);
  return (limit > 0 ? Math.min(highest, limit * MOST_LIMITS) : highest) * HEADROOM || 1;
}

/** The worst value in the steps that a stretch of time touches, so that zooming out hides no spike. */
export function worstBetween({ values, stepS, isLowBad }: Series, startS: number, endS: number): number | null {
  const first = Math.floor(startS / stepS);
  const end = Math.min(values.length, Math.max(first + 1, Math.ceil(endS / stepS)));
  let worst: number | null = null;
  for (let step = Math.max(0, first); step < end; step++) {
    const value = values[step];
    if (value !== null && (worst === null || (isLowBad ? value < worst : value > worst))) worst = value;
  }
  return worst;
}

/** The points of a stepped line: the worst value in each column of pixels, wherever it changes. */
export function worstByPixel(series: Series, widthPx: number, timeOf: (xPx: number) => number): Point[] {
  const points: Point[] = [];
  for (let xPx = 0; xPx <= widthPx; xPx++) {
    const value = xPx < widthPx ? worstBetween(series, timeOf(xPx), timeOf(xPx + 1)) : null;
    if (value !== points.at(-1)?.[1]) points.push([xPx, value]);
  }
  return points;
}
