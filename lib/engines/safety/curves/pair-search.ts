import { Approach, type Encounter } from "./approach.ts";
import { Cluster } from "./cluster.ts";
import { SweptBvh } from "./swept-bvh.ts";
import { ACTIVITY, Activity, CAPSULE_SIZE, leastSquare, RADIUS, type TimeSlice } from "./time-slice.ts";

/** A pair is solved only if it could beat the closest by this much, or every equal gap of a grid would be. */
const TIE_CM = 0.05;
const CLUSTER_TIE_CM = 0.5;
/** Work is counted in comparisons of two capsules. */
const WORK = { solving: 10, atFirst: 100_000_000, perDroneAndSlice: 600, inClusterPerDrone: 10, inAnyCluster: 50_000 };

/** Finds a time slice's closest pair, and all that are too close. */
export class PairSearch {
  readonly cluster: Cluster;
  /** Those that are no part of the cluster. */
  encounters: Encounter[] = [];
  readonly closest = { distanceCm: 0, timeS: 0, row: -1, other: -1 };
  readonly #capsules: Float64Array;
  readonly #tree: SweptBvh;
  readonly #approach: Approach;
  readonly #limitCm: number;
  readonly #leastGapCm: number;
  /** 1 for a node that is known to hold only members of the cluster. */
  readonly #isClustered: Uint8Array;
  #workLeft = WORK.atFirst;
  #clusterWorkLeft = 0;

  constructor(timeSlice: TimeSlice, limitCm: number, leastGapCm: number) {
    this.#capsules = timeSlice.capsules;
    this.#tree = new SweptBvh(timeSlice.capsules);
    this.#approach = new Approach(timeSlice, limitCm, leastGapCm);
    this.#limitCm = limitCm;
    this.#leastGapCm = leastGapCm;
    this.#isClustered = new Uint8Array(this.#tree.seconds.length);
    this.cluster = new Cluster(this.#tree.rows.length);
  }

  /** Only a pair nearer than `knownCm` becomes the closest. False if there were too many pairs to finish. */
  run(knownCm: number): boolean {
    const count = this.#tree.rows.length;
    this.#workLeft += WORK.perDroneAndSlice * count;
    this.#clusterWorkLeft = WORK.inAnyCluster + WORK.inClusterPerDrone * count;
    this.closest.distanceCm = knownCm;
    this.closest.row = -1;
    this.encounters = [];
    this.cluster.clear();
    this.#tree.build();
    this.#isClustered.fill(0, 0, this.#tree.nodeCount);
    this.#visit(0, 0);
    for (let left = 0; this.cluster.worst && left !== this.encounters.length; ) {
      left = this.encounters.length;
      this.encounters = this.encounters.filter((encounter) => !this.cluster.absorb(encounter));
    }
    return this.#workLeft > 0;
  }

  /** Within a cluster only the closest pair is searched for, and only until its work budget is spent. */
  #reachCm(isInCluster: number): number {
    if (!isInCluster) return Math.max(this.#limitCm, this.closest.distanceCm - TIE_CM);
    return this.#clusterWorkLeft-- > 0 ? (this.cluster.worst?.distanceCm ?? this.#limitCm) - CLUSTER_TIE_CM : 0;
  }

  /** The largest distance at which a pair can be a violation, given the higher of its two activities. */
  #mostReachCm(activity: number): number {
    if (activity === Activity.other) return Number.POSITIVE_INFINITY;
    return activity === Activity.parked ? 0 : this.#leastGapCm;
  }

  #visit(node: number, other: number): void {
    const tree = this.#tree;
    const { seconds, firsts, ends } = tree;
    const isClustered = this.#isClustered;
    const mostCm = this.#mostReachCm(Math.max(tree.activityOf(node), tree.activityOf(other)));
    if (this.#workLeft <= 0 || mostCm <= 0) return;
    const reachCm = Math.min(this.#reachCm(isClustered[node] & isClustered[other]), mostCm);
    if (reachCm <= 0 || (node !== other && !tree.comeWithin(node, other, reachCm))) return;
    if (seconds[node] === 0 && seconds[other] === 0) {
      this.#compareLeaves(node, other);
      return;
    }
    const isLarger = seconds[node] > 0 && ends[node] - firsts[node] >= ends[other] - firsts[other];
    const parent = isLarger ? node : other;
    if (node === other) {
      this.#visit(node + 1, node + 1);
      // Compare the two children first, so that a cluster absorbs the second child before that lists its own pairs.
      this.#visit(node + 1, seconds[node]);
      this.#visit(seconds[node], seconds[node]);
    } else {
      this.#visit(parent + 1, isLarger ? other : node);
      this.#visit(seconds[parent], isLarger ? other : node);
    }
    isClustered[parent] = isClustered[parent + 1] & isClustered[seconds[parent]];
  }

  #compareLeaves(node: number, other: number): void {
    const { rows, firsts, ends } = this.#tree;
    const { has } = this.cluster;
    const capsules = this.#capsules;
    this.#workLeft -= (ends[node] - firsts[node]) * (ends[other] - firsts[other]);
    for (let i = firsts[node]; i < ends[node]; i++) {
      const row = rows[i];
      const a = row * CAPSULE_SIZE;
      let reachCm = this.#reachCm(0);
      if (node !== other && !this.#tree.capsuleComesWithin(a, other, reachCm)) continue;
      for (let j = node === other ? i + 1 : firsts[other], end = ends[other]; j < end; j++) {
        const b = rows[j] * CAPSULE_SIZE;
        if (this.cluster.worst) reachCm = this.#reachCm(has[row] & has[rows[j]]);
        if (reachCm <= 0) continue;
        const x = capsules[a] - capsules[b];
        const y = capsules[a + 1] - capsules[b + 1];
        const z = capsules[a + 2] - capsules[b + 2];
        const dx = capsules[a + 3] - capsules[b + 3] - x;
        const dy = capsules[a + 4] - capsules[b + 4] - y;
        const dz = capsules[a + 5] - capsules[b + 5] - z;
        const widthCm = reachCm + capsules[a + RADIUS] + capsules[b + RADIUS];
        if (leastSquare(x, y, z, dx, dy, dz) >= widthCm * widthCm) continue;
        const mostCm = this.#mostReachCm(Math.max(capsules[a + ACTIVITY], capsules[b + ACTIVITY]));
        if (mostCm > 0) this.#solve(row, rows[j], Math.min(reachCm, mostCm));
      }
    }
    if (!this.cluster.worst) return;
    this.#markLeaf(node);
    this.#markLeaf(other);
  }

  #markLeaf(node: number): void {
    const { rows, firsts, ends } = this.#tree;
    let isClustered = 1;
    for (let place = firsts[node]; place < ends[node]; place++) isClustered &= this.cluster.has[rows[place]];
    this.#isClustered[node] = isClustered;
  }

  #solve(row: number, other: number, reachCm: number): void {
    const { closest, cluster, encounters } = this;
    const approach = this.#approach;
    const known = encounters.length;
    this.#workLeft -= WORK.solving;
    if (cluster.has[row] & cluster.has[other]) this.#clusterWorkLeft -= WORK.solving;
    approach.solve(row, other, reachCm, encounters);
    if (approach.closestCm < closest.distanceCm) {
      Object.assign(closest, { distanceCm: approach.closestCm, timeS: approach.closestS, row, other });
    }
    if (encounters.length === known) return;
    cluster.count(encounters[known]);
    if (cluster.has[row] | cluster.has[other])
      for (const encounter of encounters.splice(known)) cluster.absorb(encounter);
  }
}
