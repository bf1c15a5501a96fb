import type { CurveName } from "#contract/limits/show-limits.ts";
import { tidy } from "#ui/language/quantities.ts";

export interface Range {
  low: number;
  high: number;
}

/** How a curve's values are shown and moved. Ranges and steps are in the stored unit. */
interface CurveUnit {
  symbol: string;
  storedPerShown: number;
  /** The step that a dragged value is rounded to. */
  grain: number;
  /** What an arrow key adds. */
  nudge: number;
  /** The value axis spans at least this much, unless the time axis is zoomed in. */
  leastSpan: number;
  /** The axis always includes it. */
  usual?: Range;
  /** A drag stops here. */
  limits?: Range;
  /** The value wraps round after this much. */
  period?: number;
}

const BYTE = { low: 0, high: 255 };
const POSITION: CurveUnit = { symbol: "m", storedPerShown: 100, grain: 1, nudge: 10, leastSpan: 2000 };
const ANGLE: CurveUnit = { symbol: "°", storedPerShown: 1, grain: 0.1, nudge: 1, leastSpan: 90, period: 360 };
const LED: CurveUnit = { symbol: "", storedPerShown: 1, grain: 1, nudge: 1, leastSpan: 0, usual: BYTE, limits: BYTE };

export const UNITS: Record<CurveName, CurveUnit> = {
  x: POSITION,
  y: POSITION,
  z: POSITION,
  roll: ANGLE,
  pitch: ANGLE,
  yaw: { ...ANGLE, usual: { low: 0, high: 360 } },
  r: LED,
  g: LED,
  b: LED,
  brightness: LED,
};

export function snapValue({ grain, limits }: CurveUnit, value: number): number {
  const snapped = tidy(Math.round(value / grain) * grain);
  return limits ? Math.min(limits.high, Math.max(limits.low, snapped)) : snapped;
}

/** A change of these keys' values, rounded and stopped as a dragged value is. */
export function snapChange({ grain, limits }: CurveUnit, keys: readonly { value: number }[], change: number): number {
  const snapped = tidy(Math.round(change / grain) * grain);
  if (!limits) return snapped;
  return keys.reduce((by, { value }) => Math.min(limits.high - value, Math.max(limits.low - value, by)), snapped);
}

export function textOfValue({ storedPerShown }: CurveUnit, value: number): string {
  return `${Number((value / storedPerShown).toFixed(4))}`;
}

export function textOfTime(timeS: number): string {
  return `${Number(timeS.toFixed(7))}`;
}

export function labelOfValue(unit: CurveUnit, value: number): string {
  return `${textOfValue(unit, value).replace("-", "−")}${unit.symbol === "m" ? " " : ""}${unit.symbol}`;
}
