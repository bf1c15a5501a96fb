/** North, east and up. */
export type Vector = readonly [number, number, number];

/** Fixes in the show's own frame. */
export interface Path {
  /** North, east and up of each in turn. */
  pointsM: Float64Array;
  /** Unset if the track has none. */
  timesS: Float64Array | undefined;
}

export function countOf({ pointsM }: Path): number {
  return pointsM.length / 3;
}

export function pointAt(points: Float64Array, index: number): Vector {
  return [points[index * 3], points[index * 3 + 1], points[index * 3 + 2]];
}

/** `a` × `p` + `b` × `q`. */
export function mix(p: Vector, a: number, q: Vector, b: number): Vector {
  return [p[0] * a + q[0] * b, p[1] * a + q[1] * b, p[2] * a + q[2] * b];
}

export function scaled(p: Vector, factor: number): Vector {
  return [p[0] * factor, p[1] * factor, p[2] * factor];
}

export function sizeOf(p: Vector): number {
  return Math.sqrt(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
}

export function levelSizeOf(p: Vector): number {
  return Math.sqrt(p[0] * p[0] + p[1] * p[1]);
}

export function distance(p: Vector, q: Vector): number {
  return Math.sqrt((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2 + (p[2] - q[2]) ** 2);
}

/** From one direction to another as seen from above, positive to the right. */
export function turnRad(from: Vector, to: Vector): number {
  return Math.atan2(from[0] * to[1] - from[1] * to[0], from[0] * to[0] + from[1] * to[1]);
}

/** How far along the line from point `from` to point `to` is nearest to `p`, from 0 to 1. */
export function nearestShare(points: Float64Array, from: number, to: number, p: Vector): number {
  let along = 0;
  let square = 0;
  for (let axis = 0; axis < 3; axis++) {
    const span = points[to * 3 + axis] - points[from * 3 + axis];
    along += span * (p[axis] - points[from * 3 + axis]);
    square += span * span;
  }
  return along <= 0 ? 0 : Math.min(along / square, 1);
}

/** Of `p` from the place that lies `share` of the way from point `from` to point `to`. */
export function distanceAtShare(points: Float64Array, from: number, to: number, share: number, p: Vector): number {
  let square = 0;
  for (let axis = 0; axis < 3; axis++) {
    const start = points[from * 3 + axis];
    square += (start + (points[to * 3 + axis] - start) * share - p[axis]) ** 2;
  }
  return Math.sqrt(square);
}
