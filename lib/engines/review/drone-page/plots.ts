// The plots of one drone, for its page in the console and for the incident report.
import type { DroneSeries } from "#contract/api/review-schemas.ts";
import type { Language } from "#contract/messages/define-messages.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { type Line, type Point, roundStep, type Span } from "#core/charts/chart-geometry.ts";
import { countUpTo } from "#core/time/count-up-to.ts";
import { NOTHING, plainNumber } from "#engines/safety/report/markup/figures.ts";

/** An axis covers at least `leastRange`, so that noise does not look like trouble. */
const PLOTS = {
  upM: { unit: " m", decimals: 1, leastRange: 2 },
  speedMps: { unit: " m/s", decimals: 1, leastRange: 1 },
  deviationM: { unit: " m", decimals: 2, leastRange: 1 },
  batteryV: { unit: " V", decimals: 2, leastRange: 1 },
  batteryPercent: { unit: "%", decimals: 0, leastRange: 20 },
  gpsFix: { unit: "", decimals: 0, leastRange: 6 },
  signalPercent: { unit: "%", decimals: 0, leastRange: 20 },
  nearestM: { unit: " m", decimals: 1, leastRange: 2 },
};
export type PlotName = keyof typeof PLOTS;
export const PLOT_NAMES = Object.keys(PLOTS) as PlotName[];

/** In the order of drawing. */
export const LOOKS = ["spread", "median", "planned", "logged", "own"] as const;
export type Look = (typeof LOOKS)[number];

/** How long the last of a series' values still holds. */
const HELD_S = 1.5;
const FIX_AXIS: Axis = {
  range: [0, 6],
  levels: [
    [0, NOTHING],
    [3, "3D"],
    [6, "RTK"],
  ],
};

type Values = ReadonlyArray<number | null>;

interface Axis {
  range: Span;
  levels: Array<[value: number, label: string]>;
}

export interface Plot extends Axis {
  lines: Line[];
}

/** Undefined if neither the recording nor a log has a value of this drone. */
export function plotOf({ timesS, series, fleet, fromLog }: DroneSeries, name: PlotName): Plot | undefined {
  const points: Record<Look, Point[]> = {
    spread: bandOf(timesS, fleet[name]),
    median: pointsOf(timesS, fleet[name].median),
    planned: name === "upM" ? pointsOf(timesS, series.planUpM) : [],
    logged: pointsOf(fromLog?.timesS, fromLog?.series[name]),
    own: pointsOf(timesS, series[name]),
  };
  if (![...points.own, ...points.logged].some(([, value]) => value !== null)) return undefined;
  const isFix = name === "gpsFix";
  const lines = LOOKS.map((look) => ({ look, points: points[look], isStepped: isFix && look !== "spread" }));
  const [least, most] = extentOf(lines.flatMap((line) => line.points.map(([, value]) => value)));
  if (isFix) return { lines, ...FIX_AXIS, range: [0, Math.max(FIX_AXIS.range[1], most)] };
  return { lines, ...axisOf(least, most, name) };
}

/** Null where it is not known. `isLogged` if only an attached log knows it. */
export function valueAt(drone: DroneSeries, name: keyof DroneSeries["series"], timeS: number) {
  const recorded = heldAt(drone.timesS, drone.series[name], timeS);
  const value = recorded ?? heldAt(drone.fromLog?.timesS, drone.fromLog?.series[name], timeS);
  return { value, isLogged: recorded === null && value !== null };
}

export function heldAt(timesS: readonly number[] = [], values: Values = [], timeS = 0): number | null {
  const row = countUpTo(timesS, timeS, (each) => each) - 1;
  const isPastEnd = row === timesS.length - 1 && timeS - timesS[row] > HELD_S;
  return isPastEnd ? null : (values[row] ?? null);
}

export function plotValueText(name: PlotName, value: number | null, language: Language): string {
  if (value === null) return NOTHING;
  const { decimals, unit } = PLOTS[name];
  if (name !== "gpsFix") return Number(value.toFixed(decimals)).toFixed(decimals) + unit;
  const { values, valueLabels } = TELEMETRY.gpsFix;
  const fix = values.at(Math.floor(value));
  return fix ? valueLabels[fix][language] : NOTHING;
}

export function unitOf(name: PlotName): string {
  return PLOTS[name].unit.trim();
}

/** From infinity to minus infinity if none is known. */
export function extentOf(values: Values): Span {
  const known = values.filter((value) => value !== null);
  return [known.reduce((a, b) => Math.min(a, b), Infinity), known.reduce((a, b) => Math.max(a, b), -Infinity)];
}

function pointsOf(timesS: readonly number[] = [], values: Values = []): Point[] {
  return values.map((value, row) => [timesS[row], value]);
}

/** An outline for each stretch in which the spread is known. */
function bandOf(timesS: readonly number[], { low, high }: { low: Values; high: Values }): Point[] {
  const outline: Point[] = [];
  let back: Point[] = [];
  for (let row = 0; row <= timesS.length; row++) {
    if (typeof low[row] === "number" && typeof high[row] === "number") {
      outline.push([timesS[row], low[row]]);
      back.push([timesS[row], high[row]]);
    } else if (back.length > 0) {
      outline.push(...back.reverse(), [0, null]);
      back = [];
    }
  }
  return outline;
}

function axisOf(least: number, most: number, name: PlotName): Axis {
  const { leastRange, unit } = PLOTS[name];
  const step = roundStep(Math.max(most - least, leastRange) / 5);
  // A drone that stands a little below the origin is not worth a whole step.
  const floor = Math.floor(least / step + 0.1) * step;
  const low = unit === "%" ? Math.min(floor, 100 - leastRange) : floor;
  const range: Span = [low, Math.max(Math.ceil(most / step - 0.1) * step, low + leastRange)];
  return { range, levels: range.map((level) => [level, plainNumber(level)]) };
}
