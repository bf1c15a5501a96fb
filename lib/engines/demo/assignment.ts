// Assigns drones to the next formation's places. All fly straight and in step, so each pair's offset changes linearly.

import { hashNoise } from "./figures/hash-noise.ts";
import { LARGEST_FLYABLE_FLEET, SEPARATION_M } from "./figures/limits.ts";

/** Enough to check every pair of a flyable fleet. In a larger one, a drone is checked against those that start near it. */
const PAIR_BUDGET = LARGEST_FLYABLE_FLEET ** 2;

/** Climbing is far slower than flying level, so a metre of height counts as this many. */
const HEIGHT_WEIGHT = 3;

/** Gives each drone in `fromM` the number of a place in `toM`, so that the swarm flows as one and keeps its distance. */
export function assignPlaces(fromM: Float32Array, toM: Float32Array): Uint32Array {
  const count = fromM.length / 3;
  const drones = Uint32Array.from({ length: count }, (_, i) => i);
  const places = drones.slice();
  const targetM = stretched(toM);
  pairByHalving(matchDistribution(stretched(fromM), targetM), drones, targetM, places, 0, count);
  swapNearMisses(gathered(fromM, drones), gathered(toM, places), places);
  const placeOfDrone = new Uint32Array(count);
  drones.forEach((drone, i) => {
    placeOfDrone[drone] = places[i];
  });
  return placeOfDrone;
}

/** Orders both lists alike, by k-d splits at the median of the longest axis. */
function pairByHalving(
  aM: Float32Array,
  a: Uint32Array,
  bM: Float32Array,
  b: Uint32Array,
  start: number,
  end: number,
): void {
  if (end - start < 2) return;
  const axis = longestAxis(bM, b, start, end);
  const middle = (start + end) >> 1;
  partition(aM, axis, a, start, middle, end);
  partition(bM, axis, b, start, middle, end);
  pairByHalving(aM, a, bM, b, start, middle);
  pairByHalving(aM, a, bM, b, middle, end);
}

function longestAxis(pointsM: Float32Array, order: Uint32Array, start: number, end: number): number {
  let longest = 0;
  let longestM = 0;
  for (let axis = 0; axis < 3; axis++) {
    let lowM = Infinity;
    let highM = -Infinity;
    for (let i = start; i < end; i++) {
      const valueM = pointsM[order[i] * 3 + axis];
      if (valueM < lowM) lowM = valueM;
      if (valueM > highM) highM = valueM;
    }
    if (highM - lowM > longestM) {
      longest = axis;
      longestM = highM - lowM;
    }
  }
  return longest;
}

/** Quickselect: afterwards no point before `middle` lies further along the axis than one from `middle` on. */
function partition(
  pointsM: Float32Array,
  axis: number,
  order: Uint32Array,
  start: number,
  middle: number,
  end: number,
): void {
  for (let low = start, high = end - 1; low < high; ) {
    const pivotM = pointsM[order[middle] * 3 + axis];
    let left = low;
    let right = high;
    while (left <= right) {
      while (pointsM[order[left] * 3 + axis] < pivotM) left++;
      while (pointsM[order[right] * 3 + axis] > pivotM) right--;
      if (left <= right) swap(order, left++, right--);
    }
    if (right < middle) low = left;
    if (middle < left) high = right;
  }
}

/**
 * Swaps the places of any two drones that would pass too close. With both formations √2 separations wide, such a pair's
 * gap turns by more than a right angle, so the swap lowers the sum of squared distances, and swapping comes to an end.
 */
function swapNearMisses(fromM: Float32Array, toM: Float32Array, places: Uint32Array): void {
  const count = places.length;
  const reach = Math.floor(PAIR_BUDGET / count);
  const unchecked = new Uint8Array(count).fill(1);
  // The first pass meets each pair once, from its later drone.
  for (let ahead = 0; unchecked.includes(1); ahead = reach) {
    for (let i = 0; i < count; i++) {
      if (!unchecked[i]) continue;
      const other = firstNearMiss(fromM, toM, i, Math.max(0, i - reach), Math.min(count, i + ahead));
      if (other < 0) {
        unchecked[i] = 0;
        continue;
      }
      swap(places, i, other);
      for (let axis = 0; axis < 3; axis++) swap(toM, i * 3 + axis, other * 3 + axis);
      unchecked[other] = 1;
    }
  }
}

/** The first drone from `start` up to `end` that `drone` would pass too close to, or -1. */
function firstNearMiss(fromM: Float32Array, toM: Float32Array, drone: number, start: number, end: number): number {
  const [fromNorth, fromEast, fromUp] = fromM.subarray(drone * 3, drone * 3 + 3);
  const [toNorth, toEast, toUp] = toM.subarray(drone * 3, drone * 3 + 3);
  for (let i = start * 3; i < end * 3; i += 3) {
    const north0 = fromM[i] - fromNorth;
    const east0 = fromM[i + 1] - fromEast;
    const up0 = fromM[i + 2] - fromUp;
    const north1 = toM[i] - toNorth;
    const east1 = toM[i + 1] - toEast;
    const up1 = toM[i + 2] - toUp;
    const agreement = north0 * north1 + east0 * east1 + up0 * up1;
    if (agreement >= 0) continue;
    const before = north0 * north0 + east0 * east0 + up0 * up0;
    const after = north1 * north1 + east1 * east1 + up1 * up1;
    const closestSquared = (before * after - agreement * agreement) / (before + after - 2 * agreement);
    if (closestSquared < SEPARATION_M * SEPARATION_M) return i / 3;
  }
  return -1;
}

function stretched(pointsM: Float32Array): Float32Array {
  const result = pointsM.slice();
  for (let i = 2; i < result.length; i += 3) result[i] *= HEIGHT_WEIGHT;
  return result;
}

function gathered(pointsM: Float32Array, order: Uint32Array): Float32Array {
  return pointsM.map((_, i) => pointsM[order[Math.floor(i / 3)] * 3 + (i % 3)]);
}

function swap(array: Uint32Array | Float32Array, i: number, j: number): void {
  const held = array[i];
  array[i] = array[j];
  array[j] = held;
}

const PASSES = 24;
const BINS = 96;

/**
 * Moves a copy of the swarm into roughly the target's shape by sliced optimal transport: histogram matching along one
 * direction after another. Assigning places after this makes the swarm flow, where it would otherwise move in blocks.
 */
function matchDistribution(fromM: Float32Array, toM: Float32Array): Float32Array {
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
