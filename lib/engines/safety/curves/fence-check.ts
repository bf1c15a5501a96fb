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

/** Checks a flight against the fences by conservative advancement: each stride is as long as the clearance at its start. */
export class FenceCheck {
  readonly #findings: FindingList;
  readonly #fences: FenceSet;
  readonly #pieces: Pieces;
  #droneId = 0;
  #at = 0;

  constructor(findings: FindingList, fences: readonly Fence[], pieces: Pieces) {
    this.#findings = findings;
    this.#fences = new FenceSet(fences);
    this.#pieces = pieces;
  }

  /** The pieces hold the drone's whole flight. */
  check(droneId: number): void {
    if (this.#fences.isEmpty) return;
    this.#droneId = droneId;
    for (this.#at = 0; this.#at < this.#pieces.end; this.#at += PIECE_SIZE) this.#walk();
  }

  #walk(): void {
    const { values } = this.#pieces;
    const paceCm = mostPace(values, this.#at + X);
    let share = 0;
    let clearanceCm = this.#clearanceAt(0);
    if (clearanceCm >= paceCm) return;
    const shortest = Math.min(
      STRIDE_CM / paceCm,
      Math.sqrt(MOST_CHORD_DEVIATION_CM / (3 * chordDeviation(values, this.#at + X))),
    );
    let entry = 0;
    let deepest = { share, clearanceCm, stride: shortest };
    while (share < 1) {
      const isWrong = clearanceCm < 0;
      const stride = Math.max(shortest, (isWrong ? -clearanceCm / 4 : clearanceCm) / paceCm || 0);
      let next = Math.min(share + stride, 1);
      if (!isWrong && stride === shortest) next = this.#sweptTo(share, next);
      clearanceCm = this.#clearanceAt(next);
      if (clearanceCm < 0) {
        if (!isWrong) entry = this.#edge(share, next);
        if (!isWrong || clearanceCm < deepest.clearanceCm - 1e-9) deepest = { share: next, clearanceCm, stride };
      } else if (isWrong) this.#report(entry, this.#edge(next, share), deepest.share, deepest.stride);
      share = next;
    }
    if (clearanceCm < 0) this.#report(entry, 1, deepest.share, deepest.stride);
  }

  /** Cuts a stride short at a point on the wrong side, if there is one. */
  #sweptTo(from: number, to: number): number {
    const a = this.#pieces.pointAt(this.#at, from);
    let end = to;
    for (let round = 0; round < 6; round++) {
      const b = this.#pieces.pointAt(this.#at, end);
      const breach = this.#fences.sweep(a.x, a.y, a.z, b.x, b.y, b.z);
      if (!breach) break;
      const share = from + breach.fraction * (end - from);
      if (share > from && this.#clearanceAt(share) < 0) return share;
      // The chord crosses a fence but the curve does not, so retry with a shorter stride.
      end = (from + end) / 2;
    }
    return end;
  }

  #edge(legalShare: number, wrongShare: number): number {
    let [legal, wrong] = [legalShare, wrongShare];
    for (let round = 0; round < SEARCH_ROUNDS; round++) {
      const middle = (legal + wrong) / 2;
      if (this.#clearanceAt(middle) < 0) wrong = middle;
      else legal = middle;
    }
    return wrong;
  }

  /** Refines the deepest point of a breach, starting from the deepest sample. */
  #report(entry: number, exit: number, nearShare: number, stride: number): void {
    let share = nearShare;
    let clearanceCm = this.#clearanceAt(share);
    const paceCm = mostPace(this.#pieces.values, this.#at + X);
    for (let reach = Math.min(stride, exit - entry); reach * paceCm > TOUCH_CM; reach /= 2) {
      for (const other of [Math.max(share - reach, entry), Math.min(share + reach, exit)]) {
        const otherCm = other === share ? clearanceCm : this.#clearanceAt(other);
        if (otherCm >= clearanceCm - 1e-9) continue;
        share = other;
        clearanceCm = otherCm;
      }
    }
    if (clearanceCm > -TOUCH_CM) return;
    const [startS, endS, timeS] = [entry, exit, share].map((part) => this.#pieces.timeAt(this.#at, part));
    const positionCm = this.#pieces.pointAt(this.#at, share);
    const fence = this.#fences.culprit(positionCm.x, positionCm.y, positionCm.z);
    const value = -clearanceCm / 100;
    this.#findings.add({
      ...{ kind: "fence", droneIds: [this.#droneId], startS, endS, timeS },
      ...{ value, limit: 0, positionCm, fence, fenceName: this.#fences.list[fence].name },
    });
  }

  #clearanceAt(share: number): number {
    const { x, y, z } = this.#pieces.pointAt(this.#at, share);
    return this.#fences.clearanceCm(x, y, z);
  }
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
