import type { Key } from "#contract/api/editing-schemas.ts";
import type { CurveName } from "#contract/limits/show-limits.ts";
import { roundStep } from "#core/charts/chart-geometry.ts";
import { indexFrom } from "#model/curves/key-change.ts";
import { valueAt } from "#model/curves/keys.ts";
import { tidy } from "#ui/language/quantities.ts";
import { type Range, UNITS } from "./curve-units.ts";

const MARGIN_PX = 10;
const TICK_GAP_PX = 24;
/** Keys closer together than this are drawn as one. */
const KEY_GAP_PX = 3;
/** With this much time in view, the value axis spans at least its unit's `leastSpan`. */
const ZOOMED_OUT_S = 30;

/** Maps a stretch of time and a range of values onto a box of pixels. */
export class PlotFrame {
  readonly time: Range;
  readonly values: Range;
  readonly widthPx: number;
  readonly heightPx: number;

  constructor(time: Range, values: Range, { widthPx, heightPx }: { widthPx: number; heightPx: number }) {
    this.time = time;
    this.values = values;
    this.widthPx = Math.max(1, widthPx);
    this.heightPx = Math.max(2 * MARGIN_PX + 1, heightPx);
  }

  get pxPerS(): number {
    return this.widthPx / (this.time.high - this.time.low);
  }

  get pxPerValue(): number {
    return (this.heightPx - 2 * MARGIN_PX) / (this.values.high - this.values.low);
  }

  xOf(timeS: number): number {
    return (timeS - this.time.low) * this.pxPerS;
  }

  yOf(value: number): number {
    return MARGIN_PX + (this.values.high - value) * this.pxPerValue;
  }

  timeOf(xPx: number): number {
    return this.time.low + xPx / this.pxPerS;
  }

  valueOf(yPx: number): number {
    return this.values.high - (yPx - MARGIN_PX) / this.pxPerValue;
  }

  /** Round values, far enough apart to be labelled. */
  ticks(): number[] {
    const step = roundStep(TICK_GAP_PX / this.pxPerValue);
    const first = Math.ceil(this.values.low / step);
    const length = Math.floor(this.values.high / step) - first + 1;
    return Array.from({ length }, (_, index) => tidy((first + index) * step));
  }
}

export type Point = Pick<Key, "timeS" | "value">;

/** The player's value at every pixel and at its lowest and highest key, so that no spike is missed. */
export function traceCurve(curve: CurveName, keys: readonly Key[], time: Range, widthPx: number): Point[] {
  const timesS = Array.from(
    { length: widthPx + 1 },
    (_, x) => time.low + ((time.high - time.low) * x) / (widthPx || 1),
  );
  for (let x = 0; x < widthPx; x++) {
    const end = indexFrom(keys, timesS[x + 1]);
    let lowest = indexFrom(keys, timesS[x]);
    let highest = lowest;
    if (lowest === end) continue;
    for (let index = lowest; index < end; index++) {
      if (keys[index].value < keys[lowest].value) lowest = index;
      if (keys[index].value > keys[highest].value) highest = index;
    }
    for (const index of lowest === highest ? [lowest] : [lowest, highest]) {
      timesS.push(keys[index].timeS);
      if (keys[index - 1]?.interpolation === "step") timesS.push(keys[index].timeS - 1e-6);
    }
  }
  return timesS.sort((a, b) => a - b).map((timeS) => ({ timeS, value: valueAt(curve, keys, timeS) }));
}

/** Where the keys are drawn: on the line, which shows a yaw of −10° as 350°. */
export function placesOfKeys(curve: CurveName, keys: readonly Key[]): readonly Point[] {
  if (!UNITS[curve].period) return keys;
  return keys.map((key) => ({ timeS: key.timeS, value: valueAt(curve, [key], key.timeS) }));
}

/** The range of a value axis that has room for all the points. Zooming in on time lets it show smaller changes too. */
export function rangeOf(curve: CurveName, points: readonly Point[], time: Range): Range {
  const { usual } = UNITS[curve];
  const leastSpan = UNITS[curve].leastSpan * Math.min(1, (time.high - time.low) / ZOOMED_OUT_S);
  let { low, high } = usual ?? { low: Infinity, high: -Infinity };
  for (const { value } of points) {
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  const spare = Math.max(0, leastSpan - (high - low));
  // Drones fly above the ground, so that is where heights need the room.
  const below = curve === "z" ? Math.min(spare / 2, Math.max(0, low)) : spare / 2;
  return { low: low - below, high: high + spare - below };
}

/** An SVG path. It lifts the pen where an angle wraps round. */
export function pathOfTrace(curve: CurveName, trace: readonly Point[], frame: PlotFrame): string {
  const wrap = (UNITS[curve].period ?? Infinity) / 2;
  return trace
    .map(({ timeS, value }, index) => {
      const pen = index === 0 || Math.abs(value - trace[index - 1].value) > wrap ? "M" : "L";
      return `${pen}${toTenth(frame.xOf(timeS))} ${toTenth(frame.yOf(value))}`;
    })
    .join("");
}

export function diamondAt(xPx: number, yPx: number, radiusPx: number): string {
  const r = radiusPx;
  return `M${toTenth(xPx)} ${toTenth(yPx - r)}l${r} ${r} ${-r} ${r} ${-r} ${-r}z`;
}

export function keysInView(keys: readonly Key[], frame: PlotFrame): Key[] {
  return keys.slice(indexFrom(keys, frame.time.low), indexFrom(keys, frame.timeOf(frame.widthPx + 1)));
}

/** Draws those that pass `isDrawn`, in a size that suits them all. */
export function pathOfKeys(keys: readonly Key[], frame: PlotFrame, isDrawn = (_: Key) => true): string {
  const inView = keysInView(keys, frame);
  const radiusPx = inView.length * 10 > frame.widthPx ? 2 : 4.5;
  let last = { x: -Infinity, y: 0 };
  let path = "";
  for (const { timeS, value } of inView.filter(isDrawn)) {
    const at = { x: frame.xOf(timeS), y: frame.yOf(value) };
    if (Math.hypot(at.x - last.x, at.y - last.y) < KEY_GAP_PX) continue;
    path += diamondAt(at.x, at.y, radiusPx);
    last = at;
  }
  return path;
}

export function nearestKey(
  keys: readonly Key[],
  frame: PlotFrame,
  x: number,
  y: number,
  reachPx: number,
): Key | undefined {
  let nearest: Key | undefined;
  let nearestPx = reachPx;
  for (const key of keys.slice(
    indexFrom(keys, frame.timeOf(x - reachPx)),
    indexFrom(keys, frame.timeOf(x + reachPx)),
  )) {
    const distancePx = Math.hypot(frame.xOf(key.timeS) - x, frame.yOf(key.value) - y);
    if (distancePx > nearestPx) continue;
    nearest = key;
    nearestPx = distancePx;
  }
  return nearest;
}

function toTenth(lengthPx: number): number {
  return Math.round(lengthPx * 10) / 10;
}
