import { type Box, emptyBox, type ShownSwarm, TWEEN } from "./shown-swarm.ts";

type Drones = Pick<ShownSwarm, "count" | "tweens" | "marks">;

/**
 * A stray is further from the others than `sizes` times their longest side, and than the least reach. That is larger
 * upwards, where a lone drone may open a show, and in a small fleet, whose aircraft often fly on their own.
 */
export const STRAY_REACH = { sizes: 3, alongGroundM: 60, upM: 150, smallFleetM: 300 };
const SMALL_FLEET = 15;
/** A stray must come this much nearer to rejoin, or one that wavers at the limit would pump the camera. */
const REJOIN_SHARE = 0.8;
const MOST_SAMPLES = 256;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
const AXES = ["x", "y", "z"] as const;
const samplesM = AXES.map(() => new Float32Array(MOST_SAMPLES));

/** Any more are a group of their own: 1 of 3, 5 of 40, 12 of 1,000, and 1% of a larger fleet. */
export function mostStraysOf(count: number): number {
  return Math.floor(Math.max(Math.min((count + 1) / 4, 3), Math.min(count / 8, 12), count / 100));
}

/**
 * The slots of the few drones that are far from all the others. `boxM` holds the `count` drones whose mark is at most
 * `worstMark`, and is shrunk to leave the strays out. A swarm with none costs only a sample.
 */
export function leaveOutStrays(
  drones: Drones,
  worstMark: number,
  count: number,
  boxM: Box,
  hadStrays: boolean,
): number[] {
  const most = mostStraysOf(count);
  const bodyM = most > 0 ? middleOf(drones, worstMark, count) : undefined;
  if (!bodyM) return [];
  const share = hadStrays ? REJOIN_SHARE : 1;
  const nearM = withinReachOf(bodyM, count, share);
  if (AXES.every((axis) => boxM.min[axis] >= nearM.min[axis] && boxM.max[axis] <= nearM.max[axis])) return [];

  const { tweens, marks } = drones;
  const far: { slot: number; gapM: number }[] = [];
  Object.assign(boxM.min, bodyM.min);
  Object.assign(boxM.max, bodyM.max);
  for (let slot = 0; slot < drones.count; slot++) {
    if (marks[slot] > worstMark) continue;
    const gapM = gapTo(nearM, tweens, slot);
    if (gapM > 0) far.push({ slot, gapM });
    else widen(boxM, tweens, slot);
  }
  // Too many are far when there is a second group. The nearest are its members, and give the swarm its real size.
  far.sort((one, other) => other.gapM - one.gapM);
  for (const { slot } of far.slice(most)) widen(bodyM, tweens, slot);
  const reachM = withinReachOf(bodyM, count, share);
  const strays: number[] = [];
  for (const { slot } of far) {
    if (gapTo(reachM, tweens, slot) > 0) strays.push(slot);
    else widen(boxM, tweens, slot);
  }
  return strays;
}

/** The box of a sample, without as many at each end of each axis as could be strays. */
function middleOf(drones: Drones, worstMark: number, count: number): Box | undefined {
  const isWhole = count <= MOST_SAMPLES;
  let taken = 0;
  for (let draw = 0; draw < drones.count && taken < MOST_SAMPLES; draw++) {
    // A regular stride would sample only one column of a grid.
    const slot = isWhole ? draw : Math.floor(((draw * GOLDEN_RATIO) % 1) * drones.count);
    if (drones.marks[slot] > worstMark) continue;
    for (let axis = 0; axis < 3; axis++) samplesM[axis][taken] = drones.tweens[slot * TWEEN.stride + TWEEN.to + axis];
    taken++;
  }
  const most = mostStraysOf(count);
  // A sample may hold more than its share of the strays.
  const trimmed = isWhole ? most : Math.ceil((2 * most * taken) / count) + 4;
  if (2 * trimmed >= taken) return undefined;
  const boxM = emptyBox();
  AXES.forEach((axis, index) => {
    const sortedM = samplesM[index].subarray(0, taken).sort();
    boxM.min[axis] = sortedM[trimmed];
    boxM.max[axis] = sortedM[taken - 1 - trimmed];
  });
  return boxM;
}

function withinReachOf({ min, max }: Box, count: number, share: number): Box {
  const { sizes, alongGroundM, upM, smallFleetM } = STRAY_REACH;
  const leastM = Math.max(
    count <= SMALL_FLEET ? smallFleetM : 0,
    ...AXES.map((axis) => sizes * (max[axis] - min[axis])),
  );
  const reachM = emptyBox();
  for (const axis of AXES) {
    const marginM = share * Math.max(leastM, axis === "y" ? upM : alongGroundM);
    reachM.min[axis] = min[axis] - marginM;
    reachM.max[axis] = max[axis] + marginM;
  }
  return reachM;
}

/** 0 for a drone inside the box. */
function gapTo({ min, max }: Box, tweens: Float32Array, slot: number): number {
  const at = slot * TWEEN.stride + TWEEN.to;
  const x = tweens[at];
  const y = tweens[at + 1];
  const z = tweens[at + 2];
  if (x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z) return 0;
  return Math.max(min.x - x, x - max.x, min.y - y, y - max.y, min.z - z, z - max.z);
}

export function widen({ min, max }: Box, tweens: Float32Array, slot: number): void {
  const at = slot * TWEEN.stride + TWEEN.to;
  const x = tweens[at];
  const y = tweens[at + 1];
  const z = tweens[at + 2];
  if (x < min.x) min.x = x;
  if (x > max.x) max.x = x;
  if (y < min.y) min.y = y;
  if (y > max.y) max.y = y;
  if (z < min.z) min.z = z;
  if (z > max.z) max.z = z;
}
