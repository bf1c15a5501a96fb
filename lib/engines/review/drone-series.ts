// Turns one drone's steps into the points of its page.
import type { DroneSeries, SeriesQuery } from "#contract/api/review-schemas.ts";
import { FLEET_SERIES, REVIEW_LIMITS, SERIES, type SeriesName } from "#contract/limits/review-limits.ts";
import type { DroneRecord } from "./drone-record.ts";
import { COLUMNS, type Columns, knownOrNull, SPREAD_SIZE, toDigits, worstOf } from "./steps.ts";

/** They come from its position, and so are unknown while that is. */
const OF_POSITION = ["northM", "eastM", "upM", "speedMps", "deviationM", "nearestM", "nearestId"] as const;
/** A step without a new sample only repeats them. */
const REPEATED: readonly SeriesName[] = ["speedMps", "deviationM"];
/** Of each stretch, thinning keeps the highest, the lowest and the last point. */
const POINTS_IN_STRETCH = 3;

/** One drone's steps, from number `first` on. */
export interface DroneSteps {
  first: number;
  stepS: number;
  columns: Columns;
  spread: Float32Array;
}

interface Point {
  timeS: number;
  /** Its step, counted from `first`, and the first of those that it stands for. */
  at: number;
  from: number;
  /** It only marks a silence that began and ended between two steps. */
  isBlank?: true;
}

/** It changes the columns. */
export function seriesOfSteps(
  steps: DroneSteps,
  record: DroneRecord,
  span: SeriesQuery,
): Pick<DroneSeries, "timesS" | "series" | "fleet"> {
  const { columns, spread } = steps;
  const all = pointsOf(steps, span);
  for (const { at, from, timeS } of all) {
    const isFrozen = record.freezes.some(({ fromS, toS }) => timeS > fromS && timeS < toS);
    if (isFrozen) for (const name of OF_POSITION) columns[name].fill(Number.NaN, from, at + 1);
    if (timeS > (record.stoppedDeadS ?? Number.NaN)) columns.speedMps[at] = Number.NaN;
  }
  const points = all.length > REVIEW_LIMITS.points ? thinned(all, columns) : all;
  const valuesOf = (name: SeriesName) => {
    const digits = Math.log10(COLUMNS[name].scale);
    return points.map((point) => (point.isBlank ? null : knownOrNull(pooledValue(name, point, columns), digits)));
  };
  const spreadOf = (place: number) => {
    const [low, median, high] = [0, 1, 2].map((part) =>
      points.map(({ at }) => knownOrNull(spread[at * SPREAD_SIZE + place * 3 + part], 2)),
    );
    return { low, median, high };
  };
  return {
    timesS: points.map(({ timeS }) => timeS),
    series: Object.fromEntries(SERIES.map((name) => [name, valuesOf(name)])) as DroneSeries["series"],
    fleet: Object.fromEntries(FLEET_SERIES.map((name, place) => [name, spreadOf(place)])) as DroneSeries["fleet"],
  };
}

/** One for each step that has a new sample, or in which the drone was silent. */
function pointsOf({ first, stepS, columns }: DroneSteps, { fromS = 0, toS = Infinity }: SeriesQuery): Point[] {
  const points: Point[] = [];
  const isPlaced = (point: Point | undefined): boolean => point !== undefined && !Number.isNaN(columns.upM[point.at]);
  for (let at = 0, from = 0; at < columns.ageS.length; at++) {
    const timeS = Math.max(0, toDigits((first + at) * stepS - columns.ageS[at], 3));
    if (Number.isNaN(timeS)) continue;
    const point = { timeS, at, from };
    // A late sample can be older than the point that marked its drone as silent.
    while (points.length > 0 && points[points.length - 1].timeS >= timeS) point.from = points.splice(-1)[0].from;
    const before = points.at(-1);
    if (before && columns.hasResumed[at] === 1 && isPlaced(before) && timeS - before.timeS > 0.002)
      points.push({ timeS: toDigits((before.timeS + timeS) / 2, 3), at, from: at, isBlank: true });
    points.push(point);
    from = at + 1;
  }
  return points.filter(({ timeS }) => timeS >= fromS && timeS <= toS);
}

function thinned(all: Point[], columns: Columns): Point[] {
  const upOf = (place: number): number => (all[place].isBlank ? Number.NaN : columns.upM[all[place].at]);
  const isKept = new Uint8Array(all.length);
  const stretch = Math.ceil((all.length * POINTS_IN_STRETCH) / REVIEW_LIMITS.points);
  for (let start = 0; start < all.length; start += stretch) {
    const end = Math.min(start + stretch, all.length);
    let [lowest, highest] = [start, start];
    for (let place = start; place < end; place++) {
      if (upOf(place) < upOf(lowest) || Number.isNaN(upOf(lowest))) lowest = place;
      if (upOf(place) > upOf(highest) || Number.isNaN(upOf(highest))) highest = place;
      if (place > 0 && Number.isNaN(upOf(place)) !== Number.isNaN(upOf(place - 1)))
        isKept.fill(1, place - 1, place + 1);
    }
    isKept[0] = isKept[lowest] = isKept[highest] = isKept[end - 1] = 1;
  }
  let from = all[0].from;
  return all.flatMap((point, place) => {
    if (isKept[place] === 0) return [];
    const pooled = { ...point, from };
    from = all.at(place + 1)?.from ?? from;
    return [pooled];
  });
}

function pooledValue(name: SeriesName, { at, from }: Point, columns: Columns): number {
  const values = columns[name];
  const measure = name === "nearestId" ? "nearestM" : name;
  const { worst } = COLUMNS[measure];
  if (!worst) return values[at];
  // What was known before a silence is not known in it.
  if (Number.isNaN(columns.upM[at]) && Number.isNaN(values[at])) return Number.NaN;
  const measures = columns[measure];
  let worstAt = at;
  for (let step = from; step < at; step++) {
    if (Number.isNaN(columns.ageS[step]) && REPEATED.includes(name)) continue;
    if (worstOf(worst, measures[worstAt], measures[step]) !== measures[worstAt]) worstAt = step;
  }
  return values[worstAt];
}
