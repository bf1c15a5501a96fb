import { Approach, type Encounter } from "./approach.ts";
import { Crowd } from "./crowd.ts";
import { ACTIVITY, Activity, leastSquare, type Slab, STRAY, TUBE_SIZE } from "./slab.ts";
import { TubeTree } from "./tube-tree.ts";

/** A pair must be able to beat the closest so far by this much, or a grid's every equal gap would be solved. */
const TIE_CM = 0.05;
const CROWD_TIE_CM = 0.5;
/** Work is counted in comparisons of two tubes. */
const WORK = { solving: 10, atFirst: 100_000_000, perDroneAndSlab: 600, inCrowdPerDrone: 10, inAnyCrowd: 50_000 };

/** Finds a slab's closest pair, and all that are too close. */
export class PairSearch {
  readonly crowd: Crowd;
  /** Those that are no part of the crowd. */
  encounters: Encounter[] = [];
  readonly closest = { distanceCm: 0, timeS: 0, row: -1, other: -1 };
  readonly #tubes: Float64Array;
  readonly #tree: TubeTree;
  readonly #approach: Approach;
  readonly #limitCm: number;
  readonly #leastGapCm: number;
  /** 1 for a node that is known to hold only members of the crowd. */
  readonly #isCrowded: Uint8Array;
  #workLeft = WORK.atFirst;
  #crowdWorkLeft = 0;

  constructor(slab: Slab, limitCm: number, leastGapCm: number) {
    this.#tubes = slab.tubes;
    this.#tree = new TubeTree(slab.tubes);
    this.#approach = new Approach(slab, limitCm, leastGapCm);
    this.#limitCm = limitCm;
    this.#leastGapCm = leastGapCm;
    this.#isCrowded = new Uint8Array(this.#tree.seconds.length);
    this.crowd = new Crowd(this.#tree.rows.length);
  }

  /** Only a pair nearer than `knownCm` becomes the closest. False if there were too many pairs to finish. */
  run(knownCm: number): boolean {
    const count = this.#tree.rows.length;
    this.#workLeft += WORK.perDroneAndSlab * count;
    this.#crowdWorkLeft = WORK.inAnyCrowd + WORK.inCrowdPerDrone * count;
    this.closest.distanceCm = knownCm;
    this.closest.row = -1;
    this.encounters = [];
    this.crowd.clear();
    this.#tree.build();
    this.#isCrowded.fill(0, 0, this.#tree.nodeCount);
    this.#visit(0, 0);
    for (let left = 0; this.crowd.worst && left !== this.encounters.length; ) {
      left = this.encounters.length;
      this.encounters = this.encounters.filter((encounter) => !this.crowd.absorb(encounter));
    }
    return this.#workLeft > 0;
  }

  /** Within a crowd only its closest pair is looked for, and only for a while. */
  #reachCm(isInCrowd: number): number {
    if (!isInCrowd) return Math.max(this.#limitCm, this.closest.distanceCm - TIE_CM);
    return this.#crowdWorkLeft-- > 0 ? (this.crowd.worst?.distanceCm ?? this.#limitCm) - CROWD_TIE_CM : 0;
  }

  /** The farthest apart that two drones matter, given the higher of their activities. */
  #mostReachCm(activity: number): number {
    if (activity === Activity.other) return Number.POSITIVE_INFINITY;
    return activity === Activity.parked ? 0 : this.#leastGapCm;
  }

  #visit(node: number, other: number): void {
    const tree = this.#tree;
    const { seconds, firsts, ends } = tree;
    const isCrowded = this.#isCrowded;
    const mostCm = this.#mostReachCm(Math.max(tree.activityOf(node), tree.activityOf(other)));
    if (this.#workLeft <= 0 || mostCm <= 0) return;
    const reachCm = Math.min(this.#reachCm(isCrowded[node] & isCrowded[other]), mostCm);
    if (reachCm <= 0 || (node !== other && !tree.comeWithin(node, other, reachCm))) return;
    if (seconds[node] === 0 && seconds[other] === 0) {
      this.#compareLeaves(node, other);
      return;
    }
    const isLarger = seconds[node] > 0 && ends[node] - firsts[node] >= ends[other] - firsts[other];
    const parent = isLarger ? node : other;
    if (node === other) {
      this.#visit(node + 1, node + 1);
      // Across first, so that a crowd takes in the second half before that lists its own pairs.
      this.#visit(node + 1, seconds[node]);
      this.#visit(seconds[node], seconds[node]);
    } else {
      this.#visit(parent + 1, isLarger ? other : node);
      this.#visit(seconds[parent], isLarger ? other : node);
    }
    isCrowded[parent] = isCrowded[parent + 1] & isCrowded[seconds[parent]];
  }

  #compareLeaves(node: number, other: number): void {
    const { rows, firsts, ends } = this.#tree;
    const { has } = this.crowd;
    const tubes = this.#tubes;
    this.#workLeft -= (ends[node] - firsts[node]) * (ends[other] - firsts[other]);
    for (let i = firsts[node]; i < ends[node]; i++) {
      const row = rows[i];
      const a = row * TUBE_SIZE;
      let reachCm = this.#reachCm(0);
      if (node !== other && !this.#tree.tubeComesWithin(a, other, reachCm)) continue;
      for (let j = node === other ? i + 1 : firsts[other], end = ends[other]; j < end; j++) {
        const b = rows[j] * TUBE_SIZE;
        if (this.crowd.worst) reachCm = this.#reachCm(has[row] & has[rows[j]]);
        if (reachCm <= 0) continue;
        const x = tubes[a] - tubes[b];
        const y = tubes[a + 1] - tubes[b + 1];
        const z = tubes[a + 2] - tubes[b + 2];
        const dx = tubes[a + 3] - tubes[b + 3] - x;
        const dy = tubes[a + 4] - tubes[b + 4] - y;
        const dz = tubes[a + 5] - tubes[b + 5] - z;
        const widthCm = reachCm + tubes[a + STRAY] + tubes[b + STRAY];
        if (leastSquare(x, y, z, dx, dy, dz) >= widthCm * widthCm) continue;
        const mostCm = this.#mostReachCm(Math.max(tubes[a + ACTIVITY], tubes[b + ACTIVITY]));
        if (mostCm > 0) this.#solve(row, rows[j], Math.min(reachCm, mostCm));
      }
    }
    if (!this.crowd.worst) return;
    this.#markLeaf(node);
    this.#markLeaf(other);
  }

  #markLeaf(node: number): void {
    const { rows, firsts, ends } = this.#tree;
    let isCrowded = 1;
    for (let place = firsts[node]; place < ends[node]; place++) isCrowded &= this.crowd.has[rows[place]];
    this.#isCrowded[node] = isCrowded;
  }

  #solve(row: number, other: number, reachCm: number): void {
    const { closest, crowd, encounters } = this;
    const approach = this.#approach;
    const known = encounters.length;
    this.#workLeft -= WORK.solving;
    if (crowd.has[row] & crowd.has[other]) this.#crowdWorkLeft -= WORK.solving;
    approach.solve(row, other, reachCm, encounters);
    if (approach.closestCm < closest.distanceCm) {
      Object.assign(closest, { distanceCm: approach.closestCm, timeS: approach.closestS, row, other });
    }
    if (encounters.length === known) return;
    crowd.count(encounters[known]);
    if (crowd.has[row] | crowd.has[other]) for (const encounter of encounters.splice(known)) crowd.absorb(encounter);
  }
}
