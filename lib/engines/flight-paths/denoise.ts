// The faults of a GPS log: gaps between its fixes, and noise.

import { flightPathMessages } from "#contract/messages/flight-paths.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { countOf, distance, type Path, pointAt } from "./path.ts";

const USUAL_STEPS_IN_GAP = 5;

/** A longer time between two fixes means that some are missing. */
function gapThresholdS(timesS: Float64Array): number {
  const stepsS = timesS.subarray(1).map((timeS, index) => timeS - timesS[index]);
  return stepsS.sort()[(stepsS.length - 1) >> 1] * USUAL_STEPS_IN_GAP;
}

/** Gaps too short for the drone to have gone far are not worth a warning. */
const NOTABLE_GAP_S = 3;

export function gapWarnings(timesS: Float64Array): CodedMessage[] {
  const thresholdS = Math.max(gapThresholdS(timesS), NOTABLE_GAP_S);
  let [count, longestS, atS] = [0, 0, 0];
  for (let index = 1; index < timesS.length; index++) {
    const stepS = timesS[index] - timesS[index - 1];
    if (stepS > thresholdS) count++;
    if (stepS > longestS) [longestS, atS] = [stepS, timesS[index - 1]];
  }
  if (count === 0) return [];
  const longest = { lengthS: longestS.toFixed(1), startS: atS.toFixed(1) };
  return [
    count === 1 ? flightPathMessages.flightPathGap(longest) : flightPathMessages.flightPathGaps({ count, ...longest }),
  ];
}

const REACH = 2;

/** A centred mean of 5 fixes. The window shrinks symmetrically at an end or a gap, so that those stay in place. */
export function movingAverage(path: Path): Path {
  const { pointsM, timesS } = path;
  const count = countOf(path);
  const gapS = timesS ? gapThresholdS(timesS) : Number.POSITIVE_INFINITY;
  const timeOf = (index: number): number => timesS?.[index] ?? index;
  const isJoined = (index: number): boolean =>
    index >= 0 && index + 1 < count && timeOf(index + 1) - timeOf(index) <= gapS;
  const smoothM = pointsM.slice();
  for (let index = 0; index < count; index++) {
    let reach = 0;
    while (reach < REACH && isJoined(index - reach - 1) && isJoined(index + reach)) reach++;
    if (reach === 0) continue;
    const [first, last, size] = [index - reach, index + reach, reach * 2 + 1];
    let meanS = 0;
    for (let other = first; other <= last; other++) meanS += timeOf(other) / size;
    // With uneven times the mean lies at the window's mean time, so it is extrapolated to this fix's.
    const carry = (timeOf(index) - meanS) / (timeOf(last) - timeOf(first));
    for (let axis = 0; axis < 3; axis++) {
      let sumM = 0;
      for (let other = first; other <= last; other++) sumM += pointsM[other * 3 + axis];
      smoothM[index * 3 + axis] = sumM / size + carry * (pointsM[last * 3 + axis] - pointsM[first * 3 + axis]);
    }
  }
  return { pointsM: smoothM, timesS };
}

const FIX_VARIANCE_M2 = 1;
/** How fast the variance of the velocity grows, in m²/s³. */
const PROCESS_NOISE = 2;
const UNKNOWN_VELOCITY_M2PS2 = 1e6;
/** The filter needs times, so an untimed track is taken to be flown at this speed. */
const ASSUMED_MPS = 5;
const SHORTEST_ASSUMED_STEP_S = 0.1;

/** A constant-velocity Kalman filter, followed by a Rauch-Tung-Striebel smoother, which removes its lag. */
export function kalmanSmooth(path: Path): Path {
  const { pointsM, timesS } = path;
  const count = countOf(path);
  const stepsS = Float64Array.from({ length: count - 1 }, (_, index) => {
    if (timesS) return timesS[index + 1] - timesS[index];
    const stepM = distance(pointAt(pointsM, index), pointAt(pointsM, index + 1));
    return Math.max(stepM / ASSUMED_MPS, SHORTEST_ASSUMED_STEP_S);
  });
  const smoothM = pointsM.slice();
  const velocitiesMps = new Float64Array(count * 3);
  /** A 2 × 2 matrix for each step. The axes share it, as they share the covariance of position and velocity. */
  const backGains = new Float64Array(count * 4);

  let [pp, pv, vv] = [FIX_VARIANCE_M2, 0, UNKNOWN_VELOCITY_M2PS2];
  for (let step = 0; step < count - 1; step++) {
    const dt = stepsS[step];
    const nextPp = pp + 2 * dt * pv + dt * dt * vv + (PROCESS_NOISE * dt ** 3) / 3;
    const nextPv = pv + dt * vv + (PROCESS_NOISE * dt * dt) / 2;
    const nextVv = vv + PROCESS_NOISE * dt;
    const determinant = nextPp * nextVv - nextPv * nextPv;
    backGains[step * 4] = ((pp + dt * pv) * nextVv - pv * nextPv) / determinant;
    backGains[step * 4 + 1] = (pv * nextPp - (pp + dt * pv) * nextPv) / determinant;
    backGains[step * 4 + 2] = ((pv + dt * vv) * nextVv - vv * nextPv) / determinant;
    backGains[step * 4 + 3] = (vv * nextPp - (pv + dt * vv) * nextPv) / determinant;

    const positionGain = nextPp / (nextPp + FIX_VARIANCE_M2);
    const velocityGain = nextPv / (nextPp + FIX_VARIANCE_M2);
    for (let at = step * 3; at < step * 3 + 3; at++) {
      const expectedM = smoothM[at] + dt * velocitiesMps[at];
      const innovationM = pointsM[at + 3] - expectedM;
      smoothM[at + 3] = expectedM + positionGain * innovationM;
      velocitiesMps[at + 3] = velocitiesMps[at] + velocityGain * innovationM;
    }
    pp = positionGain * FIX_VARIANCE_M2;
    pv = velocityGain * FIX_VARIANCE_M2;
    vv = nextVv - velocityGain * nextPv;
  }

  for (let step = count - 2; step >= 0; step--) {
    for (let at = step * 3; at < step * 3 + 3; at++) {
      const offM = smoothM[at + 3] - smoothM[at] - stepsS[step] * velocitiesMps[at];
      const offMps = velocitiesMps[at + 3] - velocitiesMps[at];
      smoothM[at] += backGains[step * 4] * offM + backGains[step * 4 + 1] * offMps;
      velocitiesMps[at] += backGains[step * 4 + 2] * offM + backGains[step * 4 + 3] * offMps;
    }
  }
  return { pointsM: smoothM, timesS };
}
