import type { Measure } from "#contract/limits/safety-limits.ts";
import type { Point } from "#core/charts/chart-geometry.ts";
import { linearScale, linePath, roundStep, ticksIn, withGaps } from "#core/charts/chart-geometry.ts";
import { clockText, limitText, plainNumber } from "./figures.ts";
import { type Html, html } from "./html.ts";
import type { Report } from "./parts.ts";

const [WIDTH, HEIGHT] = [680, 124];
const PLOT = { left: 40, right: 664, top: 8, bottom: 106 };
const TICKS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const MOST_TIME_TICKS = 10;
/** Telemetry that comes once a second leaves steps empty, and is still one line. */
export const BRIDGED_S = 1.6;
/** Drones that are far apart would flatten the part of the distance chart that matters. */
const DISTANCE_RANGE_IN_LIMITS = 4;

export interface Chart {
  title: string;
  /** Gives the unit, and which side of the limit is wrong. */
  measure: Measure;
  values: Array<number | null>;
  limit: number;
}

/** From one tick of a time axis to the next. */
export function timeStepS(durationS: number): number {
  return TICKS_S.find((tick) => durationS / tick <= MOST_TIME_TICKS) ?? 3600 * roundStep(durationS / 36_000);
}

/** One value for each of the result's steps of time, against its limit. */
export function chart({ title, measure, values, limit }: Chart, { result, strings }: Report): Html {
  const { left, right, top, bottom } = PLOT;
  const { stepS } = result.charts;
  const durationS = result.show.durationS || stepS;
  const known = values.filter((value) => value !== null);
  const isFloor = measure === "distance";
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const reach = isFloor ? Math.min(most, Math.max(limit * DISTANCE_RANGE_IN_LIMITS, least * 2)) : most;
  const [low, high] = [Math.min(0, limit, least), Math.max(limit * 1.15, known.length > 0 ? reach : 0, 0.1)];
  const step = roundStep((high - low) / 5);
  // A drone that stands a little below the origin is not worth a whole step.
  const [first, last] = [Math.floor(low / step + 0.1), Math.ceil(high / step)];
  const [x, y] = [linearScale([0, durationS], [left, right]), linearScale([first * step, last * step], [bottom, top])];
  const xOf = (timeS: number): number => Math.min(right, x(timeS));
  const yOf = (value: number): number => Math.max(top, y(value));

  const levels = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step).map(
    (level) => html`<path class="grid" d="M${left} ${yOf(level)}H${right}"/>
      <text x="${left - 6}" y="${yOf(level) + 3}" text-anchor="end">${level === last * step && most > level && "≥ "}${plainNumber(level)}</text>`,
  );
  const times = ticksIn([0, durationS], timeStepS(durationS)).map(
    (timeS) => html`<path class="grid" d="M${xOf(timeS)} ${top}V${bottom + 3}"/>
      <text x="${xOf(timeS)}" y="${bottom + 14}" text-anchor="middle">${clockText(timeS, 0)}</text>`,
  );
  const limitY = yOf(limit);
  const measured = values.flatMap((value, index): Point[] => (value === null ? [] : [[(index + 0.5) * stepS, value]]));
  const points = withGaps(measured, Math.max(BRIDGED_S, stepS * 1.5));
  const breaches = points.map(([timeS, value], index) => {
    if (value === null || (isFloor ? value >= limit : value <= limit)) return "";
    const [previousS, previous] = points[index - 1] ?? [0, null];
    const fromS = previous === null ? timeS - stepS / 2 : previousS + stepS / 2;
    return `M${xOf(fromS)} ${limitY}V${yOf(value)}H${xOf(timeS + stepS / 2)}V${limitY}z`;
  });
  return html`<figure><figcaption><span>${title}</span><span>${strings.limit} ${limitText(measure, limit)}</span></figcaption>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">${levels}${times}
      <path class="beyond" d="M${left} ${limitY}H${right}V${isFloor ? bottom : top}H${left}z"/>
      <path class="breach" d="${breaches}"/><path class="bound" d="M${left} ${limitY}H${right}"/>
      <path class="curve" d="${linePath(points, xOf, yOf)}"/>
      ${known.length === 0 && html`<text class="label" x="${(left + right) / 2}" y="${(top + bottom) / 2}" text-anchor="middle">${strings.nothingMeasured}</text>`}
    </svg></figure>`;
}
