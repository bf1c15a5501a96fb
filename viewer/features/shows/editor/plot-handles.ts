// Where the things that can be dragged lie in the plot, in pixels.
import type { Key } from "#contract/api/editing-schemas.ts";
import type { CurveName } from "#contract/limits/show-limits.ts";
import { isInRange, type KeyRange } from "#model/curves/edit-keys.ts";
import { UNITS } from "./curve-units.ts";
import { keysInView, type PlotFrame, type Point, placesOfKeys } from "./plot-geometry.ts";
import { type Slope, slopesOf } from "./slopes.ts";

const HANDLE_PX = 44;
/** Keys that are not selected show their given slopes as short strokes, if there is room. */
const STROKE_PX = 11;
/** Between the selected keys and the edge of their box. */
const BOX_GAP_PX = 7;
/** A box that is smaller has no grips on those sides, so that it can still be moved. */
const LEAST_GRIPPED_PX = 40;

export interface Pixel {
  x: number;
  y: number;
}

export type SlopeHandle = Slope & Pixel & { from: Pixel };

export function slopeHandles(
  curve: CurveName,
  keys: readonly Key[],
  key: Key,
  frame: PlotFrame,
  lengthPx = HANDLE_PX,
): SlopeHandle[] {
  const from = { x: frame.xOf(key.timeS), y: frame.yOf(placesOfKeys(curve, [key])[0].value) };
  return slopesOf(curve, keys, key).map((slope) => {
    const angle = Math.atan2(slope.slope * frame.pxPerValue, frame.pxPerS);
    const sign = slope.side === "inSlope" ? -1 : 1;
    // Shortened where it would leave the plot.
    const risePx = sign * Math.sin(angle);
    const roomPx = (risePx > 0 ? from.y : frame.heightPx - from.y) - 4;
    const reachPx = Math.min(lengthPx, Math.max(lengthPx / 3, roomPx / Math.abs(risePx)));
    return { ...slope, from, x: from.x + sign * Math.cos(angle) * reachPx, y: from.y - risePx * reachPx };
  });
}

export function pathOfGivenSlopes(curve: CurveName, keys: readonly Key[], frame: PlotFrame): string {
  const inView = keysInView(keys, frame);
  if (inView.length * STROKE_PX > frame.widthPx) return "";
  return inView
    .flatMap((key) => slopeHandles(curve, keys, key, frame, STROKE_PX))
    .map(({ isGiven, from, x, y }) => (isGiven ? `M${from.x} ${from.y}L${x} ${y}` : ""))
    .join("");
}

/** Dragging it scales times or values: `held` follows the pointer, and `fixed` stays. */
export type Grip = Pixel & { axis: "time" | "value"; held: number; fixed: number };

interface RangeBox {
  left: number;
  right: number;
  top: number;
  bottom: number;
  grips: Grip[];
}

/** Round the keys in the range. Undefined if the curve has none there. */
export function rangeBox(
  curve: CurveName,
  places: readonly Point[],
  range: KeyRange,
  frame: PlotFrame,
  mayScaleValues: boolean,
): RangeBox | undefined {
  const values = places.filter(({ timeS }) => isInRange(range, timeS)).map(({ value }) => value);
  if (values.length === 0) return undefined;
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const { startS, endS } = range;
  const [left, right] = [frame.xOf(startS) - BOX_GAP_PX, frame.xOf(endS) + BOX_GAP_PX];
  const [top, bottom] = [frame.yOf(high) - BOX_GAP_PX, frame.yOf(low) + BOX_GAP_PX];
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const grips: Grip[] = [];
  if (right - left >= LEAST_GRIPPED_PX) {
    grips.push({ axis: "time", x: left, y, held: startS, fixed: endS });
    grips.push({ axis: "time", x: right, y, held: endS, fixed: startS });
  }
  // An angle is drawn wrapped, so its place is not the value that would be scaled.
  if (mayScaleValues && !UNITS[curve].period && bottom - top >= LEAST_GRIPPED_PX) {
    grips.push({ axis: "value", x, y: top, held: high, fixed: low });
    grips.push({ axis: "value", x, y: bottom, held: low, fixed: high });
  }
  return { left, right, top, bottom, grips };
}

export function nearest<Item extends Pixel>(items: Item[], { x, y }: Pixel, reachPx: number): Item | undefined {
  const distancePx = (item: Item): number => Math.hypot(item.x - x, item.y - y);
  return items.filter((item) => distancePx(item) <= reachPx).sort((a, b) => distancePx(a) - distancePx(b))[0];
}
