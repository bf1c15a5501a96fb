// Sets of points on the ground. Each is a column of north, east and up; up is not used.

/** Points that are closer than this are stacked, and say nothing of the spacing. */
const LEAST_SPACING_CM = 10;
const SPACING_SAMPLE = 101;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export type Vector = [northCm: number, eastCm: number];

export function rowsOf(pointsCm: Float32Array): number[] {
  return Array.from({ length: pointsCm.length / 3 }, (_, row) => row);
}

/** Every row, in an order whose first few are spread evenly and do not fall in step with a grid's columns. */
export function scatteredRows(pointsCm: Float32Array): number[] {
  const keys = rowsOf(pointsCm).map((row) => ((row + 0.5) * GOLDEN_RATIO) % 1);
  return rowsOf(pointsCm).sort((a, b) => keys[a] - keys[b]);
}

function vectorBetween(pointsCm: Float32Array, from: number, to: number): Vector {
  return [pointsCm[to * 3] - pointsCm[from * 3], pointsCm[to * 3 + 1] - pointsCm[from * 3 + 1]];
}

export function centroidOf(pointsCm: Float32Array): Vector {
  const rows = rowsOf(pointsCm);
  const meanOf = (axis: number): number => rows.reduce((sum, row) => sum + pointsCm[row * 3 + axis], 0) / rows.length;
  return [meanOf(0), meanOf(1)];
}

/** Clockwise, seen from above. */
export function turned([northCm, eastCm]: Vector, turnRad: number): Vector {
  const [cos, sin] = [Math.cos(turnRad), Math.sin(turnRad)];
  return [northCm * cos - eastCm * sin, northCm * sin + eastCm * cos];
}

/** The median distance between neighbours. Infinite if all stand on one point. */
export function spacingOf(pointsCm: Float32Array): number {
  const gapsCm = Float64Array.from(scatteredRows(pointsCm).slice(0, SPACING_SAMPLE), (row) => {
    let leastCm2 = Number.POSITIVE_INFINITY;
    for (let at = 0; at < pointsCm.length; at += 3) {
      const cm2 = (pointsCm[at] - pointsCm[row * 3]) ** 2 + (pointsCm[at + 1] - pointsCm[row * 3 + 1]) ** 2;
      if (cm2 >= LEAST_SPACING_CM ** 2 && cm2 < leastCm2) leastCm2 = cm2;
    }
    return Math.sqrt(leastCm2);
  });
  return gapsCm.sort()[(gapsCm.length - 1) >> 1] ?? Number.POSITIVE_INFINITY;
}

/** If the points are a lattice, the shifts that move it by one row: from a point to its neighbours all round. */
export function latticeSteps(pointsCm: Float32Array): Vector[] {
  const [northCm, eastCm] = centroidOf(pointsCm);
  const rows = rowsOf(pointsCm);
  const offCentre = rows.map((row) => Math.hypot(pointsCm[row * 3] - northCm, pointsCm[row * 3 + 1] - eastCm));
  const middle = rows.reduce((best, row) => (offCentre[row] < offCentre[best] ? row : best));
  const vectors = rows
    .map((row) => vectorBetween(pointsCm, middle, row))
    .filter((vector) => Math.hypot(...vector) >= LEAST_SPACING_CM)
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const steps: Vector[] = [];
  for (const [north, east] of vectors) {
    const isAlong = ([n, e]: Vector): boolean => Math.abs(n * east - e * north) < Math.abs(n * north + e * east) * 0.7;
    if (!steps.some(isAlong)) steps.push([north, east], [-north, -east]);
  }
  return steps;
}

/** The rows that are not NaN. */
export function placedRows(pointsCm: Float32Array): number[] {
  return rowsOf(pointsCm).filter((row) => !Number.isNaN(pointsCm[row * 3]));
}

export function pointsAt(pointsCm: Float32Array, rows: number[]): Float32Array {
  return new Float32Array(rows.length * 3).map((_, at) => pointsCm[rows[Math.floor(at / 3)] * 3 + (at % 3)]);
}
