import type { Finding, FlightCheck } from "#contract/api/check-schemas.ts";
import { excessOf, FINDING_CAPS, FINDING_KINDS, type FindingKind } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { rounded } from "./worst-value-tracker.ts";

/** A stretch of time for which a limit is broken. For a single sample, the three times are the same. */
export interface Violation {
  kind: FindingKind;
  /** One drone, a pair, or a cluster: more than two that are too close. */
  droneIds: ArrayLike<number>;
  startS: number;
  endS: number;
  /** The worst moment, which `value` and `positionCm` are of. */
  timeS: number;
  value: number;
  limit: number;
  positionCm: Finding["positionCm"];
  fence?: number | undefined;
  fenceName?: string | undefined;
}

/** With more open findings than this, all are closed; one that continues then counts as a new finding. */
const MOST_OPEN = 500_000;
const CLUSTER_KEY = -1;

/** Joins violations into findings, counts them all, and keeps the worst. */
export class FindingList {
  readonly #cap: number;
  readonly #joinS: number;
  readonly #open = new Map<number, Finding>();
  readonly #kept = byKind((): Finding[] => []);
  /** Once a kind has filled the cap, the finding that a new one must beat. */
  readonly #mildest = byKind((): Finding | undefined => undefined);
  readonly #counts = byKind(() => 0);

  /** Violations by the same drones that are at most `joinS` apart are one finding. */
  constructor(cap: number, joinS: number) {
    this.#cap = cap;
    this.#joinS = joinS;
  }

  /** Those of the same drones and kind must come in order of time. Nothing of `violation` is kept, so it can be reused. */
  add(violation: Violation): void {
    const { kind, droneIds, startS, endS, timeS, value, limit, positionCm } = violation;
    const key = keyOf(violation);
    const open = this.#open.get(key);
    if (open && startS <= open.endS + this.#joinS) {
      open.startS = Math.min(open.startS, startS);
      open.endS = Math.max(open.endS, endS);
      if (droneIds.length > open.droneCount) Object.assign(open, dronesOf(droneIds));
      if (excessOf(kind, value, limit) - excessOf(kind, open.value, open.limit) <= 1e-9) return;
      open.timeS = timeS;
      open.value = value;
      open.limit = limit;
      placeAsIn(open, violation);
      return;
    }
    if (open) this.#close(open);
    else if (this.#open.size >= MOST_OPEN) this.settle(Number.POSITIVE_INFINITY);
    const { droneIds: ids, droneCount } = dronesOf(droneIds);
    const finding: Finding = { kind, droneIds: ids, droneCount, timeS, value, limit, startS, endS, positionCm };
    placeAsIn(finding, violation);
    this.#open.set(key, finding);
  }

  /** Closes the findings that can no longer be extended, given that no violation will start before `timeS`. */
  settle(timeS: number): void {
    for (const [key, finding] of this.#open) {
      if (finding.endS + this.#joinS >= timeS) continue;
      this.#close(finding);
      this.#open.delete(key);
    }
  }

  /** The cap is shared round-robin among the kinds, so that many findings of one kind hide no other. */
  finish(): Pick<FlightCheck, "findings" | "totalFindings" | "counts"> {
    this.settle(Number.POSITIVE_INFINITY);
    const findings = Object.values(this.#kept)
      .flatMap((kept) => kept.sort(worstFirst).map((finding, turn) => ({ finding, turn })))
      .sort((a, b) => a.turn - b.turn || worstFirst(a.finding, b.finding))
      .slice(0, this.#cap)
      .map(({ finding }) => finding)
      .sort(worstFirst)
      .map(tidied);
    const totalFindings = Object.values(this.#counts).reduce((sum, count) => sum + count, 0);
    return { findings, totalFindings, counts: { ...this.#counts } };
  }

  #close(finding: Finding): void {
    this.#counts[finding.kind]++;
    const kept = this.#kept[finding.kind];
    const mildest = this.#mildest[finding.kind];
    if ((mildest && worstFirst(finding, mildest) > 0) || kept.push(finding) < 2 * this.#cap) return;
    kept.sort(worstFirst).length = this.#cap;
    this.#mildest[finding.kind] = kept.at(-1);
  }
}

function placeAsIn(finding: Finding, { positionCm, fence, fenceName }: Violation): void {
  finding.positionCm = { ...positionCm };
  if (fenceName !== undefined) Object.assign(finding, { fence, fenceName });
}

function byKind<Value>(make: () => Value): Record<FindingKind, Value> {
  return Object.fromEntries(FINDING_KINDS.map((kind) => [kind, make()])) as Record<FindingKind, Value>;
}

function keyOf({ kind, droneIds }: Violation): number {
  if (droneIds.length > 2) return CLUSTER_KEY;
  const first = droneIds[0];
  const last = droneIds[droneIds.length - 1];
  return (FINDING_KINDS.indexOf(kind) * MAX_DRONES + Math.abs(last - first)) * MAX_DRONES + Math.min(first, last);
}

function dronesOf(ids: ArrayLike<number>): Pick<Finding, "droneIds" | "droneCount"> {
  if (ids.length === 1) return { droneIds: [ids[0]], droneCount: 1 };
  if (ids.length === 2) return { droneIds: [Math.min(ids[0], ids[1]), Math.max(ids[0], ids[1])], droneCount: 2 };
  return { droneIds: [...Uint16Array.from(ids).sort().subarray(0, FINDING_CAPS.droneIds)], droneCount: ids.length };
}

/** The ratio of the value to its limit. For a fence or the floor, each metre adds 1. */
function severity({ kind, value, limit }: Finding): number {
  if (kind === "fence" || kind === "dropZone" || kind === "floor") return 1 + excessOf(kind, value, limit);
  return kind === "distance" ? limit / Math.max(value, 1e-9) : value / Math.max(limit, 1e-9);
}

function worstFirst(a: Finding, b: Finding): number {
  return severity(b) - severity(a) || b.droneCount - a.droneCount || a.timeS - b.timeS || a.droneIds[0] - b.droneIds[0];
}

function tidied(finding: Finding): Finding {
  const { timeS, value, startS, endS, positionCm } = finding;
  const [x, y, z] = [positionCm.x, positionCm.y, positionCm.z].map((cm) => Math.round(cm * 10) / 10 + 0);
  return {
    ...finding,
    ...{ timeS: rounded(timeS), value: rounded(value), startS: rounded(startS), endS: rounded(endS) },
    positionCm: { x, y, z },
  };
}
