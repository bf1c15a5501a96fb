import type { DroneSeries } from "#contract/api/review-schemas.ts";
import { type Line, linearScale, type Point, roundStep, type Scale } from "#core/charts/chart-geometry.ts";
import { plainNumber } from "#engines/safety/report/markup/figures.ts";
import { extentOf, type Look } from "./plots.ts";

/** Of the view box. The margin holds the scale and the north arrow. */
export const MAP = { size: 180, margin: 22 };
const LEAST_SIDE_M = 10;
/** A sample from just before an anchor moved may already count from the new one, or one from just after from the old. */
const MOVE_WITHIN_S = 1.5;

export interface PathMap {
  /** From metres east. */
  x: Scale;
  /** From metres north. */
  y: Scale;
  lines: Line[];
  /** SVG paths: the scale bar with the north arrow, and a cross where the flown path ends. */
  bearings: string;
  end: string;
  labels: Array<{ x: number; y: number; text: string }>;
}

type Series = Partial<Record<string, Array<number | null>>>;

/** A drone's path and its plan from above, north up, at one scale both ways. Undefined without a position. */
export function pathMapOf(drone: DroneSeries, northLabel: string): PathMap | undefined {
  const { series, fromLog, timesS, anchorMovesS } = drone;
  const own = brokenAt(anchorMovesS, timesS, trackOf(series, "eastM", "northM"));
  const lines: Array<Line & { look: Look }> = [
    { look: "planned", points: trackOf(series, "planEastM", "planNorthM") },
    { look: "logged", points: trackOf(fromLog?.series ?? {}, "eastM", "northM") },
    { look: "own", points: own },
  ];
  const known = lines.flatMap(({ points }) => points.filter(([, northM]) => northM !== null));
  if (known.length === 0) return undefined;
  const [[west, east], [south, north]] = [0, 1].map((axis) => extentOf(known.map((point) => point[axis])));
  const sideM = Math.max(east - west, north - south, LEAST_SIDE_M);
  const [near, far] = [MAP.margin, MAP.size - MAP.margin];
  const x = linearScale([(west + east - sideM) / 2, (west + east + sideM) / 2], [near, far]);
  const y = linearScale([(south + north - sideM) / 2, (south + north + sideM) / 2], [far, near]);
  const barM = roundStep(sideM / 5);
  const bar = x(west + barM) - x(west);
  const [endEastM = 0, endNorthM = null] = own.findLast(([, northM]) => northM !== null) ?? [];
  return {
    ...{ x, y, lines },
    bearings: `M8 ${MAP.size - 12}v4h${bar}v-4M${MAP.size - 10} 20V6m-3 5l3-5 3 5`,
    end: endNorthM === null ? "" : `M${x(endEastM) - 4} ${y(endNorthM) - 4}l8 8m0-8l-8 8`,
    labels: [
      { x: bar + 13, y: MAP.size - 7, text: `${plainNumber(barM)} m` },
      { x: MAP.size - 27, y: 16, text: northLabel },
    ],
  };
}

/** The line stops around each move of the anchor, where it would show a leg that was never flown. */
function brokenAt(movesS: number[], timesS: number[], points: Point[]): Point[] {
  return points.flatMap((point, row): Point[] => {
    const isAcross = movesS.some(
      (moveS) => timesS[row - 1] < moveS + MOVE_WITHIN_S && timesS[row] > moveS - MOVE_WITHIN_S,
    );
    return isAcross ? [[0, null], point] : [point];
  });
}

function trackOf(series: Series, east: string, north: string): Point[] {
  return (series[east] ?? []).map((eastM, row) => (eastM === null ? [0, null] : [eastM, series[north]?.[row] ?? null]));
}
