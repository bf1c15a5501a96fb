// Finds every way in which the slots fit the fleet, from positions alone.
import type { Aligner, Alignment, Pose } from "./aligner.ts";
import { turned } from "./points.ts";

/** The share of the smaller set that must pair closely. Chance gives under a third, on a grid. */
const LEAST_SHARE = 0.6;
/** Below this share a pose is not on the lattice, and its neighbours are no better. */
const PROMISING_SHARE = 0.35;
/** A spare may happen to stand in line with the grid, so this many aircraft do not settle a slide. */
export const STRAYS = 2;
/** Slots times starts, for each turn. */
const [START_BUDGET, LEAST_STARTS] = [10_000, 2];
/** Steps among equally good poses. A fleet with more is ambiguous, whichever they are. */
const LEVEL_STEPS = 24;

/** Any two aircraft can be laid on some two slots, so they prove nothing. */
export function pairsNeeded(possible: number): number {
  return Math.min(possible, Math.ceil(2 + (possible - 2) * LEAST_SHARE));
}

/** Those that fit, the best first. `possible` is the size of the smaller set, and `hints` are tried as well. */
export function findAlignments(aligner: Aligner, turnsRad: number[], possible: number, hints: Pose[]): Alignment[] {
  const starts = Math.max(START_BUDGET / possible, LEAST_STARTS);
  const found = [
    ...hints.map((pose) => aligner.refine(aligner.align(pose))),
    ...turnsRad.flatMap((turnRad) => climb(aligner, aligner.posesAt(turnRad).slice(0, starts), possible)),
  ];
  const distinct: Alignment[] = [];
  for (const each of found.filter(({ close }) => close >= pairsNeeded(possible)).sort((a, b) => b.score - a.score)) {
    if (distinct.every((other) => aligner.distanceCm(each, other) > aligner.reachCm)) distinct.push(each);
  }
  return distinct;
}

/** A grid fits nearly as well one row off, so the best poses are moved row by row until none gains. */
function climb(aligner: Aligner, starts: Pose[], possible: number): Alignment[] {
  const tried: Pose[] = [];
  const open: Alignment[] = [];
  const found: Alignment[] = [];
  let most = 0;
  const visit = (pose: Pose, leastPaired: number): void => {
    if (tried.some((other) => aligner.distanceCm(pose, other) < aligner.closeCm)) return;
    tried.push(pose);
    const rough = aligner.align(pose);
    if (rough.paired < leastPaired) return;
    const alignment = aligner.refine(rough);
    tried.push(alignment);
    if (alignment.close < possible * PROMISING_SHARE) return;
    most = Math.max(most, alignment.paired);
    open.push(alignment);
    found.push(alignment);
  };
  for (const pose of starts) visit(pose, 0);
  for (let level = 0; level < LEVEL_STEPS; ) {
    const from = open.sort((a, b) => a.paired - b.paired).pop();
    if (!from || from.paired < most - STRAYS) break;
    const before = most;
    for (const step of aligner.steps) {
      const [north, east] = turned(step, from.turnRad);
      visit(
        { turnRad: from.turnRad, centreCm: [from.centreCm[0] + north, from.centreCm[1] + east] },
        before - 2 * STRAYS,
      );
    }
    level = most > before ? 0 : level + 1;
  }
  return found;
}
