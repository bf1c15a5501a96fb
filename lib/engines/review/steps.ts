// The review index cuts a flight into steps of equal length, and has these values of every drone for each.
import { FLEET_SERIES, type SeriesName } from "#contract/limits/review-limits.ts";

export interface Column {
  /** Values are kept in whole units of 1 / `scale`. */
  scale: number;
  /** Which of several values stands for them all. Unset for those that go with one sample. */
  worst?: "least" | "most";
  /** It changes at a steady rate rather than rests. */
  isSmooth?: true;
}

const PLACE = { scale: 100, isSmooth: true } as const;

/** `ageS` is how long before the step's end the sample was taken: NaN if the drone is heard, but has no new one. */
const TABLE = {
  ageS: { scale: 1000 },
  /** 1 if a silence ended in this step. */
  hasResumed: { scale: 1 },
  ...{ northM: PLACE, eastM: PLACE, upM: PLACE, planNorthM: PLACE, planEastM: PLACE, planUpM: PLACE },
  speedMps: { scale: 100, worst: "most" },
  deviationM: { scale: 100, worst: "most" },
  nearestM: { scale: 100, worst: "least" },
  nearestId: { scale: 1 },
  batteryV: { scale: 1000, worst: "least" },
  batteryPercent: { scale: 1, worst: "least" },
  lowestCellV: { scale: 1000, worst: "least" },
  gpsFix: { scale: 1, worst: "least" },
  satellites: { scale: 1, worst: "least" },
  hdop: { scale: 100, worst: "most" },
  horizontalAccuracyM: { scale: 1000, worst: "most" },
  estimatorRatio: { scale: 100, worst: "most" },
  vibrationMps2: { scale: 10, worst: "most" },
  signalPercent: { scale: 1, worst: "least" },
} satisfies Record<SeriesName | "ageS" | "hasResumed", Column>;

export type ColumnName = keyof typeof TABLE;
export const COLUMNS: Record<ColumnName, Column> = TABLE;
export const COLUMN_NAMES = Object.keys(COLUMNS) as ColumnName[];

/** Of each drone in one step, or of one drone in each step. NaN is unknown. */
export type Columns = Record<ColumnName, Float32Array>;

export const PERCENTILES = { low: 0.05, median: 0.5, high: 0.95 };
/** A step's `spread` has the `PERCENTILES` of each of the `FLEET_SERIES` in turn. */
export const SPREAD_SIZE = FLEET_SERIES.length * 3;

export interface Step {
  /** Step n ends at n times its length. */
  number: number;
  /** By row: drones are numbered as they appear, so an earlier step may have fewer. */
  columns: Columns;
  spread: Float32Array;
}

export function stepSFor(drones: number): number {
  if (drones <= 250) return drones <= 50 ? 0.1 : 0.2;
  return drones <= 2000 ? 0.5 : 1;
}

export function emptyColumns(length: number): Columns {
  const all = new Float32Array(length * COLUMN_NAMES.length).fill(Number.NaN);
  const entries = COLUMN_NAMES.map((name, at) => [name, all.subarray(at * length, (at + 1) * length)]);
  return Object.fromEntries(entries);
}

/** Either may be unknown. */
export function worstOf(worst: Column["worst"], a: number, b: number): number {
  return Number.isNaN(a) || (worst === "most" ? b > a : b < a) ? b : a;
}

export function toDigits(value: number, digits: number): number {
  return Math.round(value * 10 ** digits) / 10 ** digits + 0;
}

export function knownOrNull(value: number, digits = 3): number | null {
  return Number.isFinite(value) ? toDigits(value, digits) : null;
}
