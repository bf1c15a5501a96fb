import type { Violation } from "../../../lib/api/safety-schemas.ts";
import { MAX_DRONES } from "../../../lib/columns/columns.ts";
import type { FrameViolation } from "../../../lib/safety/frames/frame-checker.ts";
import { FINDING_KINDS, type FindingKind, LIMIT_OF, type Limits } from "../../../lib/safety/limits.ts";

/** A violation stands until it has not been seen for this long, so a drone that wavers at a limit is one alarm. */
export const CLEARS_AFTER_MS = 2000;
/** Beyond so many pairs, the drones are still marked and counted, and the closest pair is still kept. */
const MOST_PAIRS = 2000;
const LISTED = { ofEachKind: 20, ofCrowd: 20 };
/** No pair has it, since a pair's ids differ. */
const CROWD_KEY = 0;

interface Group {
  droneIds: number[];
  droneCount: number;
  value: number;
  seenAtMs: number;
}

export interface KindSummary {
  kind: FindingKind;
  /** Ascending. */
  droneIds: Uint16Array;
  total: number;
  /** The worst first. */
  worst: Violation[];
}

/** The drones that break one kind of limit. */
class Offenders {
  readonly ids = new Uint16Array(MAX_DRONES);
  /** By id. A time of 0 means that the drone is no offender. */
  readonly seenAtMs = new Float64Array(MAX_DRONES);
  readonly highest = new Float32Array(MAX_DRONES);
  count = 0;

  see(id: number, value: number, nowMs: number): void {
    const isNew = this.seenAtMs[id] === 0;
    if (isNew) this.ids[this.count++] = id;
    if (isNew || value > this.highest[id]) this.highest[id] = value;
    this.seenAtMs[id] = nowMs;
  }

  /** Lets go of those last seen before `beforeMs`, and returns the others, ascending. */
  keepSince(beforeMs: number): Uint16Array {
    let kept = 0;
    for (let row = 0; row < this.count; row++) {
      const id = this.ids[row];
      if (this.seenAtMs[id] >= beforeMs) this.ids[kept++] = id;
      else this.seenAtMs[id] = 0;
    }
    this.count = kept;
    return this.ids.subarray(0, kept).sort().slice();
  }
}

/** What has lately been seen to break the limits, with the worst value of each. */
export class StandingViolations {
  readonly #offenders = new Map<FindingKind, Offenders>();
  readonly #groups = new Map<number, Group>();
  readonly #isHidden: boolean;
  #closestM = Number.POSITIVE_INFINITY;

  constructor({ isHidden }: { isHidden: boolean }) {
    this.#isHidden = isHidden;
  }

  see({ kind, droneIds, isCrowd, value }: FrameViolation, nowMs: number): void {
    let offenders = this.#offenders.get(kind);
    if (!offenders) {
      offenders = new Offenders();
      this.#offenders.set(kind, offenders);
    }
    for (let i = 0; i < droneIds.length; i++) offenders.see(droneIds[i], value, nowMs);
    if (kind !== "distance") return;

    const key = isCrowd ? CROWD_KEY : (droneIds[0] << 16) | droneIds[1];
    let group = this.#groups.get(key);
    if (!group || isCrowd) {
      if (!isCrowd && this.#groups.size >= MOST_PAIRS && value >= this.#closestM) return;
      const listed = Array.from({ length: Math.min(droneIds.length, LISTED.ofCrowd) }, (_, i) => droneIds[i]);
      group = { droneIds: listed, droneCount: droneIds.length, value: group?.value ?? value, seenAtMs: nowMs };
      this.#groups.set(key, group);
    }
    group.value = Math.min(group.value, value);
    group.seenAtMs = nowMs;
    this.#closestM = Math.min(this.#closestM, value);
  }

  /** Clears what has ended, and describes each kind that still stands. */
  review(limits: Limits, nowMs: number): KindSummary[] {
    const beforeMs = nowMs - CLEARS_AFTER_MS;
    for (const [key, { seenAtMs }] of this.#groups) if (seenAtMs < beforeMs) this.#groups.delete(key);
    const groups = [...this.#groups.values()].sort((a, b) => a.value - b.value);
    this.#closestM = groups[0]?.value ?? Number.POSITIVE_INFINITY;

    return FINDING_KINDS.flatMap((kind) => {
      const offenders = this.#offenders.get(kind);
      if (!offenders?.count) return [];
      const ids = offenders.keepSince(beforeMs);
      if (ids.length === 0) return [];
      const limit = kind === "fence" ? 0 : limits[LIMIT_OF[kind]];
      const listed = kind === "distance" ? groups.slice(0, LISTED.ofEachKind) : highestOf(ids, offenders.highest);
      const worst = listed.map(({ droneIds, droneCount, value }) => ({
        ...{ kind, droneIds, droneCount, limit, isHidden: this.#isHidden },
        value: Math.round(value * 100) / 100,
      }));
      return [{ kind, droneIds: ids, total: kind === "distance" ? groups.length : ids.length, worst }];
    });
  }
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
