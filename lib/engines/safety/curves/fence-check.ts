import type { Fence } from "#contract/limits/safety-limits.ts";
import { FenceSet } from "../fences/fence-set.ts";
import type { FindingList } from "../results/finding-list.ts";
import { chordDeviation, PIECE_SIZE, type Pieces, X } from "./pieces.ts";

/** The shortest stride. Nearer to a fence than this, each stride's chord is swept. */
const STRIDE_CM = 25;
const MOST_CHORD_DEVIATION_CM = 0.25;
/** Less than this on the wrong side is on the fence. */
const TOUCH_CM = 0.01;
const SEARCH_ROUNDS = 30;

/**
 * Returns a check of the flight that `pieces` then holds against the fences, by conservative advancement: each stride
 * is as long as the clearance at its start.
 */
export function fenceCheck(findings: FindingList, list: readonly Fence[], pieces: Pieces) {
  const fences = new FenceSet(list);
  /** The piece being walked. */
  let at = 0;

  function walk(droneId: number): void {
    const { values } = pieces;
    const paceCm = mostPace(values, at + X);
    let share = 0;
    let clearanceCm = clearanceAt(0);
    if (clearanceCm >= paceCm) return;
    const shortest = Math.min(
      STRIDE_CM / paceCm,
      Math.sqrt(MOST_CHORD_DEVIATION_CM / (3 * chordDeviation(values, at + X))),
    );
    let entry = 0;
    let deepest = { share, clearanceCm, stride: shortest };
    while (share < 1) {
      const isWrong = clearanceCm < 0;
      const stride = Math.max(shortest, (isWrong ? -clearanceCm / 4 : clearanceCm) / paceCm || 0);
      let next = Math.min(share + stride, 1);
      if (!isWrong && stride === shortest) next = sweptTo(share, next);
      clearanceCm = clearanceAt(next);
      if (clearanceCm < 0) {
        if (!isWrong) entry = boundaryBetween(share, next);
        if (!isWrong || clearanceCm < deepest.clearanceCm - 1e-9) deepest = { share: next, clearanceCm, stride };
      } else if (isWrong) report(droneId, entry, boundaryBetween(next, share), deepest.share, deepest.stride);
      share = next;
    }
    if (clearanceCm < 0) report(droneId, entry, 1, deepest.share, deepest.stride);
  }

  /** Cuts a stride short at a point on the wrong side, if there is one. */
  function sweptTo(from: number, to: number): number {
    const a = pieces.pointAt(at, from);
    let end = to;
    for (let round = 0; round < 6; round++) {
      const b = pieces.pointAt(at, end);
      const breach = fences.sweep(a.x, a.y, a.z, b.x, b.y, b.z);
      if (!breach) break;
      const share = from + breach.fraction * (end - from);
      if (share > from && clearanceAt(share) < 0) return share;
      // The chord crosses a fence but the curve does not, so retry with a shorter stride.
      end = (from + end) / 2;
    }
    return end;
  }

  function boundaryBetween(legalShare: number, wrongShare: number): number {
    let [legal, wrong] = [legalShare, wrongShare];
    for (let round = 0; round < SEARCH_ROUNDS; round++) {
      const middle = (legal + wrong) / 2;
      if (clearanceAt(middle) < 0) wrong = middle;
      else legal = middle;
    }
    return wrong;
  }

  /** Refines the deepest point of a breach, starting from the deepest sample. */
  function report(droneId: number, entry: number, exit: number, nearShare: number, stride: number): void {
    let share = nearShare;
    let clearanceCm = clearanceAt(share);
    const paceCm = mostPace(pieces.values, at + X);
    for (let reach = Math.min(stride, exit - entry); reach * paceCm > TOUCH_CM; reach /= 2) {
      for (const other of [Math.max(share - reach, entry), Math.min(share + reach, exit)]) {
        const otherCm = other === share ? clearanceCm : clearanceAt(other);
        if (otherCm >= clearanceCm - 1e-9) continue;
        share = other;
        clearanceCm = otherCm;
      }
    }
    if (clearanceCm > -TOUCH_CM) return;
    const [startS, endS, timeS] = [entry, exit, share].map((part) => pieces.timeAt(at, part));
    const positionCm = pieces.pointAt(at, share);
    const fence = fences.nearestFence(positionCm.x, positionCm.y, positionCm.z);
    const value = -clearanceCm / 100;
    findings.add({
      ...{ kind: "fence", droneIds: [droneId], startS, endS, timeS },
      ...{ value, limit: 0, positionCm, fence, fenceName: fences.list[fence].name },
    });
  }

  function clearanceAt(share: number): number {
    const { x, y, z } = pieces.pointAt(at, share);
    return fences.clearanceCm(x, y, z);
  }

  return (droneId: number): void => {
    if (!fences.isEmpty) for (at = 0; at < pieces.end; at += PIECE_SIZE) walk(droneId);
  };
}

/** An upper bound on the speed of an x, y, z triple of cubics, per unit of their parameter. */
function mostPace(cubics: Float64Array, at: number): number {
  let [leaving, midway, arriving] = [0, 0, 0];
  for (let axis = at; axis < at + 12; axis += 4) {
    leaving += cubics[axis + 1] ** 2;
    midway += (cubics[axis + 1] + cubics[axis + 2]) ** 2;
    arriving += (cubics[axis + 1] + 2 * cubics[axis + 2] + 3 * cubics[axis + 3]) ** 2;
  }
  return Math.sqrt(Math.max(leaving, midway, arriving));
}
