import type { Violation } from "#contract/api/safety-schemas.ts";
import { type Fence, LIVE_KINDS, type LiveKind } from "#contract/limits/safety-limits.ts";
import type { FrameViolation } from "#engines/safety/frames/frame.ts";
import { RecentDrones } from "./recent-drones.ts";

/** A violation clears once it has not been seen for this long, so that a drone hovering at a limit raises one alarm. */
export const CLEARS_AFTER_MS = 2000;
/** Beyond so many pairs, the drones are still marked and counted, and the closest pair is still kept. */
const MOST_PAIRS = 2000;
const LISTED = { ofEachKind: 20, ofCrowd: 20 };
/** The key of the one cluster, a group too dense to list by pairs. No pair has this key, since a pair's ids differ. */
const CROWD_KEY = 0;

interface Group {
  droneIds: number[];
  droneCount: number;
  value: number;
  seenAtMs: number;
}

export interface KindSummary {
  kind: LiveKind;
  /** Ascending. */
  droneIds: Uint16Array;
  total: number;
  /** The worst first. */
  worst: Violation[];
}

/** The violations that were seen recently, each with its worst value. */
export class ActiveViolations {
  readonly #offenders = new Map<LiveKind, RecentDrones>();
  readonly #groups = new Map<number, Group>();
  readonly #limits = new Map<LiveKind, number>();
  /** By id, the fence that a drone was last on the wrong side of. */
  readonly #fences: Fence[] = [];
  readonly #isHidden: boolean;
  #closestM = Number.POSITIVE_INFINITY;

  constructor({ isHidden }: { isHidden: boolean }) {
    this.#isHidden = isHidden;
  }

  see({ kind, droneIds, isCluster, value, limit, fence }: FrameViolation, nowMs: number): void {
    let offenders = this.#offenders.get(kind);
    if (!offenders) {
      offenders = new RecentDrones();
      this.#offenders.set(kind, offenders);
    }
    for (let i = 0; i < droneIds.length; i++) offenders.see(droneIds[i], value * signOf(kind), nowMs);
    this.#limits.set(kind, limit);
    if (fence) this.#fences[droneIds[0]] = fence;
    if (kind !== "distance") return;

    const key = isCluster ? CROWD_KEY : (droneIds[0] << 16) | droneIds[1];
    let group = this.#groups.get(key);
    if (!group || isCluster) {
      if (!isCluster && this.#groups.size >= MOST_PAIRS && value >= this.#closestM) return;
      const listed = Array.from({ length: Math.min(droneIds.length, LISTED.ofCrowd) }, (_, i) => droneIds[i]);
      group = { droneIds: listed, droneCount: droneIds.length, value: group?.value ?? value, seenAtMs: nowMs };
      this.#groups.set(key, group);
    }
    group.value = Math.min(group.value, value);
    group.seenAtMs = nowMs;
    this.#closestM = Math.min(this.#closestM, value);
  }

  /** Removes what has cleared, and summarises each kind that is still active. */
  review(fences: readonly Fence[], nowMs: number): KindSummary[] {
    const beforeMs = nowMs - CLEARS_AFTER_MS;
    for (const [key, { seenAtMs }] of this.#groups) if (seenAtMs < beforeMs) this.#groups.delete(key);
    const groups = [...this.#groups.values()].sort((a, b) => a.value - b.value);
    this.#closestM = groups[0]?.value ?? Number.POSITIVE_INFINITY;

    return LIVE_KINDS.flatMap((kind) => {
      const offenders = this.#offenders.get(kind);
      if (!offenders?.count) return [];
      const ids = offenders.keepSince(beforeMs);
      if (ids.length === 0) return [];
      const limit = this.#limits.get(kind) ?? 0;
      const listed = kind === "distance" ? groups.slice(0, LISTED.ofEachKind) : highestOf(ids, offenders.highest);
      const worst = listed.map(({ droneIds, droneCount, value }) => ({
        ...{ kind, droneIds, droneCount, limit, isHidden: this.#isHidden },
        value: Math.round(value * 100 * signOf(kind)) / 100,
        ...(kind === "fence" && { fenceName: nameOf(this.#fences[droneIds[0]], fences) }),
      }));
      return [{ kind, droneIds: ids, total: kind === "distance" ? groups.length : ids.length, worst }];
    });
  }
}

/** Only maxima are kept, so a height under the floor is negated. */
function signOf(kind: LiveKind): number {
  return kind === "floor" ? -1 : 1;
}

/** One without a name is known by its place in the list. */
function nameOf(fence: Fence, fences: readonly Fence[]): string {
  return fence.name || `${fences.indexOf(fence) + 1 || "?"}`;
}

function highestOf(ids: Uint16Array, values: Float32Array): Array<Omit<Group, "seenAtMs">> {
  const top: number[] = [];
  for (const id of ids) {
    if (top.length === LISTED.ofEachKind && values[id] <= values[top[top.length - 1]]) continue;
    top.splice(top.findLastIndex((other) => values[other] >= values[id]) + 1, 0, id);
    top.length = Math.min(top.length, LISTED.ofEachKind);
  }
  return top.map((id) => ({ droneIds: [id], droneCount: 1, value: values[id] }));
}
