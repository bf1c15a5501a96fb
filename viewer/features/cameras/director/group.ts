import { mostStraysOf, STRAY_REACH } from "#session/swarm/strays.ts";
import type { Subject } from "./motion/situation.ts";

const MOST_SAMPLES = 512;
/**
 * A drone is an outlier if it lies outside the group's trimmed bounding box by more than `reach` times that box's size.
 */
const OUTLIER = { trimmed: 0.1, reach: 0.75, leastM: 5 };
/** An LED level above this is lit: on a screen, it is 8 of 255. */
const DARK = 0.6;
/** With a smaller share of the group lit, as between two figures, there is no formation yet. */
const LEAST_LIT = 0.02;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
const AXES = ["x", "y", "z"] as const;

export interface Group {
  count: number;
  /**
   * In scene coordinates. Drone i's x, y and z start at `offset + i * stride`: by default, at `3 * i`. NaN is skipped.
   */
  positionsM: ArrayLike<number>;
  stride?: number;
  offset?: number;
  /** Red, green, blue and alpha for each drone, from 0 to 255. */
  colors: ArrayLike<number>;
  /** The indices of a selection, of which there are then `count`. */
  members?: ArrayLike<number>;
}

const samplesM = AXES.map(() => new Float32Array(MOST_SAMPLES));
const sortedM = new Float32Array(MOST_SAMPLES);
const isOutlier = new Uint8Array(MOST_SAMPLES);

/**
 * Sets the subject's place and extent to those of the lit formation, or of the whole group while it is dark.
 * Its motion is left as it is. Returns false, and sets nothing, if there is no drone to film.
 */
export function subjectOfGroup(group: Group, subject: Subject): boolean {
  let count = sample(group, true);
  if (count <= Math.min(group.count, MOST_SAMPLES) * LEAST_LIT) count = sample(group, false);
  if (count === 0) return false;
  isOutlier.fill(0);
  const trimmed = count < 5 ? 0 : Math.ceil(count * OUTLIER.trimmed);
  markOutliers(count, trimmed, OUTLIER.reach, OUTLIER.leastM);
  // A small group may have a larger share of strays.
  if (mostStraysOf(count) > trimmed)
    markOutliers(count, mostStraysOf(count), STRAY_REACH.sizes, STRAY_REACH.smallFleetM);
  AXES.forEach((axis, index) => {
    const valuesM = samplesM[index];
    let [lowM, highM] = [Infinity, -Infinity];
    for (let at = 0; at < count; at++) {
      if (isOutlier[at]) continue;
      lowM = Math.min(lowM, valuesM[at]);
      highM = Math.max(highM, valuesM[at]);
    }
    subject.positionM[axis] = (lowM + highM) / 2;
    subject.extentM[axis] = (highM - lowM) / 2;
  });
  subject.isGroup = true;
  subject.attitude = undefined;
  return true;
}

function sample({ count, positionsM, stride = 3, offset = 0, colors, members }: Group, litOnly: boolean): number {
  const [xM, yM, zM] = samplesM;
  let taken = 0;
  for (let draw = 0; draw < Math.min(count, MOST_SAMPLES); draw++) {
    // A regular stride would sample only one column of a grid.
    const nth = count > MOST_SAMPLES ? Math.floor(((draw * GOLDEN_RATIO) % 1) * count) : draw;
    const index = members ? members[nth] : nth;
    const brightest = Math.max(colors[index * 4], colors[index * 4 + 1], colors[index * 4 + 2]);
    if (litOnly && (brightest * colors[index * 4 + 3]) / 255 <= DARK) continue;
    const at = offset + index * stride;
    xM[taken] = positionsM[at];
    yM[taken] = positionsM[at + 1];
    zM[taken] = positionsM[at + 2];
    if (Number.isFinite(xM[taken] + yM[taken] + zM[taken])) taken++;
  }
  return taken;
}

/** Use the longest side's margin on every axis, or a flat figure would lose every drone outside its plane. */
function markOutliers(count: number, trimmed: number, reach: number, leastM: number): void {
  const sorted = sortedM.subarray(0, count);
  const middlesM = samplesM.map((valuesM) => {
    sorted.set(valuesM.subarray(0, count));
    sorted.sort();
    return { lowM: sorted[trimmed], highM: sorted[count - 1 - trimmed] };
  });
  const reachM = Math.max(leastM, ...middlesM.map(({ lowM, highM }) => (highM - lowM) * reach));
  middlesM.forEach(({ lowM, highM }, axis) => {
    const valuesM = samplesM[axis];
    for (let at = 0; at < count; at++)
      if (valuesM[at] < lowM - reachM || valuesM[at] > highM + reachM) isOutlier[at] = 1;
  });
}
