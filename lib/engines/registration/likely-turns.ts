// The vectors between a layout's points do not change when it is shifted, and turn when it is turned. So the turn
// from the slots to the fleet is a peak in the circular correlation of their histograms, by length and direction.
import { rowsOf } from "./points.ts";

/** Over half a turn: a vector and its opposite are one pair. */
const DIRECTIONS = 360;
const RINGS_PER_SPACING = 2;
/** The vectors' greatest length is chosen, within these spacings, to give about so many pairs. */
const [SHORTEST_RANGE, LONGEST_RANGE, PAIRS] = [7, 40, 500_000];
/** How far noise moves a vector's end, in spacings. */
const BLUR = 0.2;
/** With so few slots, chance makes peaks as high as the true one, and all are tried. */
const FEW_SLOTS = 30;
/** Slots times peaks: a ring has a peak for each pair of its slots. */
const PEAK_BUDGET = 12_000;
const LEAST_PEAKS = 4;

/** In radians, the likeliest first. */
export function likelyTurns(slotsCm: Float32Array, fleetCm: Float32Array, spacingCm: number): number[] {
  const count = Math.max(slotsCm.length, fleetCm.length) / 3;
  const range = Math.min(Math.max(Math.sqrt(PAIRS / count), SHORTEST_RANGE), LONGEST_RANGE);
  const [ofSlots, ofFleet] = [slotsCm, fleetCm].map((pointsCm) =>
    histogramOf(pointsCm, spacingCm / RINGS_PER_SPACING, Math.ceil(range * RINGS_PER_SPACING)).map(blurred),
  );
  const correlation = new Float64Array(DIRECTIONS);
  ofSlots.forEach((weights, ring) => {
    const twice = Float64Array.of(...ofFleet[ring], ...ofFleet[ring]);
    weights.forEach((weight, direction) => {
      if (weight > 0) for (let by = 0; by < DIRECTIONS; by++) correlation[by] += weight * twice[direction + by];
    });
  });

  const at = (by: number): number => correlation[(by + DIRECTIONS) % DIRECTIONS];
  const mean = correlation.reduce((sum, each) => sum + each) / DIRECTIONS;
  const least = slotsCm.length / 3 <= FEW_SLOTS ? 0 : (mean + Math.max(...correlation)) / 2;
  return [...correlation.keys()]
    .filter((by) => at(by) >= least && at(by) > at(by - 1) && at(by) >= at(by + 1))
    .sort((a, b) => at(b) - at(a))
    .slice(0, Math.max(LEAST_PEAKS, PEAK_BUDGET / count))
    .flatMap((by) => {
      const vertex = by + (at(by - 1) - at(by + 1)) / (2 * (at(by - 1) - 2 * at(by) + at(by + 1)));
      return [vertex, vertex + DIRECTIONS].map((direction) => (direction * Math.PI) / DIRECTIONS);
    });
}

/** Each pair is shared between the four bins around it, so that a peak's place is finer than a bin. */
function histogramOf(pointsCm: Float32Array, ringCm: number, ringCount: number): Float64Array[] {
  const rings = Array.from({ length: ringCount + 1 }, () => new Float64Array(DIRECTIONS));
  const rows = rowsOf(pointsCm).sort((a, b) => pointsCm[a * 3] - pointsCm[b * 3]);
  const [norths, easts] = [0, 1].map((axis) => Float64Array.from(rows, (row) => pointsCm[row * 3 + axis] / ringCm));
  const add = (ring: number, direction: number, weight: number): void => {
    const below = Math.floor(direction);
    rings[ring][below % DIRECTIONS] += weight * (below + 1 - direction);
    rings[ring][(below + 1) % DIRECTIONS] += weight * (direction - below);
  };
  for (let from = 0; from < rows.length; from++) {
    for (let to = from + 1; to < rows.length && norths[to] - norths[from] < ringCount; to++) {
      const north = norths[to] - norths[from];
      const east = easts[to] - easts[from];
      if (Math.abs(east) >= ringCount) continue;
      const length = Math.sqrt(north * north + east * east);
      if (length >= ringCount || length < 1) continue;
      const direction = (Math.atan2(east, north) / Math.PI + 1) * DIRECTIONS;
      const ring = Math.floor(length);
      add(ring, direction, ring + 1 - length);
      add(ring + 1, direction, length - ring);
    }
  }
  return rings;
}

/** The same noise turns a short vector further than a long one. */
function blurred(weights: Float64Array, ring: number): Float64Array {
  const width = Math.ceil((((BLUR * RINGS_PER_SPACING) / Math.max(ring, 1)) * DIRECTIONS) / Math.PI) + 1;
  return weights.map((_, direction) => {
    let sum = 0;
    for (let by = 1 - width; by < width; by++) {
      sum += weights[(direction + by + DIRECTIONS) % DIRECTIONS] * (width - Math.abs(by));
    }
    return sum / width;
  });
}
