import type { Unchecked } from "#contract/api/check-schemas.ts";
import { FINDING_CAPS } from "#contract/limits/safety-limits.ts";
import type { uncheckedFlightMessages } from "#contract/messages/unchecked.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import { reasonMessage } from "#contract/unchecked/reasons.ts";
import { rounded } from "./worst-value-tracker.ts";

type ReasonWithoutParams = Exclude<keyof typeof uncheckedFlightMessages, "slotsNotCompared">;

/** Intervals are merged if their starts and ends are this close, or if they have the same drones and so short a gap. */
const JOIN_S = 1;
/** For each reason. The last interval absorbs all later ones, so nothing is dropped. */
const MOST_STRETCHES = 100;

interface Stretch {
  ids: Set<number>;
  startS: number;
  endS: number;
}

/** What a check has not covered: which drones, when and why. */
export class UncheckedList {
  readonly #durationS: number;
  readonly #byReason = new Map<string, { reason: StoredOmission; stretches: Stretch[] }>();

  constructor(durationS: number) {
    this.#durationS = durationS;
  }

  /** Without drones it is about them all, and without times about the whole flight. */
  add(code: ReasonWithoutParams, ids?: Iterable<number>, startS?: number, endS?: number): void {
    this.addReason({ code, params: {} }, ids, startS, endS);
  }

  addReason(reason: StoredOmission, droneIds: Iterable<number> = [], fromS = 0, toS = this.#durationS): void {
    const [startS, endS] = [fromS, toS].map((timeS) => Math.min(Math.max(timeS, 0), this.#durationS));
    const ids = [...droneIds];
    const key = JSON.stringify(reason);
    const { stretches } = this.#byReason.get(key) ?? { stretches: [] as Stretch[] };
    this.#byReason.set(key, { reason, stretches });
    const joins = (other: Stretch): boolean =>
      (Math.abs(other.startS - startS) <= JOIN_S && Math.abs(other.endS - endS) <= JOIN_S) ||
      (startS <= other.endS + JOIN_S && endS >= other.startS - JOIN_S && ids.every((id) => other.ids.has(id)));
    const stretch = stretches.at(MOST_STRETCHES - 1) ?? stretches.findLast(joins);
    if (!stretch) return void stretches.push({ ids: new Set(ids), startS, endS });
    stretch.startS = Math.min(stretch.startS, startS);
    stretch.endS = Math.max(stretch.endS, endS);
    for (const id of ids) stretch.ids.add(id);
  }

  /** By their start. */
  finish(): Unchecked[] {
    const all = [...this.#byReason.values()].flatMap(({ reason, stretches }) =>
      stretches.map(({ ids, startS, endS }) => ({
        ...reason,
        detail: reasonMessage(reason).detail,
        droneIds: [...Uint16Array.from(ids).sort().subarray(0, FINDING_CAPS.droneIds)],
        droneCount: ids.size,
        startS: rounded(startS),
        endS: rounded(endS),
      })),
    );
    return all.sort((a, b) => a.startS - b.startS);
  }
}
