import { hashNoise } from "./figures/hash-noise.ts";

const PASSES = 24;
const BINS = 96;

/**
 * Moves a copy of the swarm into roughly the target's shape by sliced optimal transport: histogram matching along one
 * direction after another. Assigning places after this makes the swarm flow, where it would otherwise move in blocks.
 */
export function matchDistribution(fromM: Float32Array, toM: Float32Array): Float32Array {
  const movedM = fromM.slice();
  const count = fromM.length / 3;
  const depthsM = new Float32Array(count);
  for (let pass = 0; pass < PASSES; pass++) {
    const up = pass % 6 === 0 ? 1 : 2 * hashNoise(pass) - 1;
    const north = Math.sqrt(1 - up * up) * Math.cos(pass * 2.4);
    const east = Math.sqrt(1 - up * up) * Math.sin(pass * 2.4);
    const wanted = spreadAlong(toM, north, east, up, depthsM);
    const present = spreadAlong(movedM, north, east, up, depthsM);
    const newEdgesM = present.below.map((share) => depthWithShareBelow(wanted, share));
    for (let i = 0; i < count; i++) {
      const at = (depthsM[i] - present.firstM) / present.binM;
      const bin = Math.floor(at);
      const pushM = newEdgesM[bin] + (newEdgesM[bin + 1] - newEdgesM[bin]) * (at - bin) - depthsM[i];
      movedM[i * 3] += pushM * north;
      movedM[i * 3 + 1] += pushM * east;
      movedM[i * 3 + 2] += pushM * up;
    }
  }
  return movedM;
}

/** A cumulative histogram: `below` counts the points before each edge of its bins. */
interface Spread {
  firstM: number;
  binM: number;
  below: Float64Array;
}

/** Also leaves each point's depth along the direction in `depthsM`. */
function spreadAlong(pointsM: Float32Array, north: number, east: number, up: number, depthsM: Float32Array): Spread {
  let firstM = Infinity;
  let lastM = -Infinity;
  for (let i = 0; i < depthsM.length; i++) {
    depthsM[i] = pointsM[i * 3] * north + pointsM[i * 3 + 1] * east + pointsM[i * 3 + 2] * up;
    if (depthsM[i] < firstM) firstM = depthsM[i];
    if (depthsM[i] > lastM) lastM = depthsM[i];
  }
  const binM = (lastM - firstM + 0.01) / BINS;
  const below = new Float64Array(BINS + 1);
  for (let i = 0; i < depthsM.length; i++) below[Math.floor((depthsM[i] - firstM) / binM) + 1]++;
  for (let edge = 1; edge <= BINS; edge++) below[edge] += below[edge - 1];
  return { firstM, binM, below };
}

function depthWithShareBelow({ firstM, binM, below }: Spread, share: number): number {
  let bin = 0;
  while (below[bin + 1] < share) bin++;
  return firstM + binM * (bin + (share - below[bin]) / (below[bin + 1] - below[bin]));
}
