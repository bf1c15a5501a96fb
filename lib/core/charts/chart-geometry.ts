// The scales, ticks and SVG paths of every chart, in the console and in the report.

export type Span = readonly [from: number, to: number];
export type Scale = (value: number) => number;
/** A null `y` is an unknown value: the line breaks there. */
export type Point = readonly [x: number, y: number | null];

export interface Line {
  /** A CSS class. */
  look: string;
  points: Point[];
  isStepped?: boolean;
}

export function linearScale([from, to]: Span, [fromPx, toPx]: Span): Scale {
  return (value) => tenths(fromPx + ((toPx - fromPx) * (value - from)) / (to - from));
}

export function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}

/** The least of 1, 2 or 5 times a power of ten that is at least `size`. */
export function roundStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((factor) => factor * power >= size) ?? 10);
}

export function ticksIn([least, most]: Span, step: number): number[] {
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** Breaks the line between neighbours that are `gap` or more apart in x. */
export function withGaps(points: Point[], gap: number): Point[] {
  return points.flatMap((point, at) =>
    at > 0 && point[0] - points[at - 1][0] >= gap ? [[point[0], null], point] : [point],
  );
}

/** An SVG path. A stepped line holds each value until the next point; `h0` lets a round cap draw a lone value. */
export function linePath(points: Point[], xOf: Scale, yOf: Scale, isStepped = false): string {
  let path = "";
  let isJoined = false;
  for (const [x, y] of points) {
    if (isJoined && isStepped) path += `H${xOf(x)}`;
    if (y !== null) path += !isJoined ? `M${xOf(x)} ${yOf(y)}h0` : isStepped ? `V${yOf(y)}` : `L${xOf(x)} ${yOf(y)}`;
    isJoined = y !== null;
  }
  return path;
}
