import { create } from "@bufbuild/protobuf";
import type { Logger } from "pino";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { type Problem, ProblemSchema } from "#proto";
import { SEVERITIES } from "../limits/api-enums.ts";
import { detailOf } from "../messages/define-messages.ts";
import { PROBLEMS, type ProblemCode, type ProblemParams } from "./catalog.ts";
import { type Extent, extentOf, hasWorsened } from "./extent.ts";

export const MAX_LISTED_DRONES = 1000;

export interface Finding<Code extends ProblemCode> {
  count: number;
  params: ProblemParams<Code>;
  /** Ascending. */
  droneIds?: ArrayLike<number>;
}

/** Writes a finding as the message that the bus and the API carry. */
export function problemOf<Code extends ProblemCode>(code: Code, finding: Finding<Code>): Problem {
  const { count, droneIds = [] } = finding;
  const params: Record<string, string | CodedMessage> = finding.params;
  const texts = Object.entries(params).map(([name, value]) => [name, typeof value === "string" ? value : value.detail]);
  const { wording } = PROBLEMS[code];
  return create(ProblemSchema, {
    code,
    severity: SEVERITIES.toWire(wording.severity),
    message: detailOf(wording, { ...params, count }),
    count,
    droneIds: Array.from({ length: Math.min(droneIds.length, MAX_LISTED_DRONES) }, (_, i) => droneIds[i]),
    params: Object.fromEntries(texts),
    acknowledged: false,
    ...(typeof params.reason === "object" && { reasonNote: params.reason }),
  });
}

/** One service's standing problems. Each is logged when it appears and when it clears, however often it is reported. */
export class ProblemBoard {
  readonly #problems = new Map<string, Problem>();
  /** All the drones of each standing problem, since it lists only the first. */
  readonly #droneIds = new Map<string, ArrayLike<number>>();
  readonly #acknowledged = new Map<string, Extent>();
  readonly #listeners: Array<() => void> = [];
  readonly #log: Logger;

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Raises or updates the problem, or clears it if there is no finding or its count is 0. */
  report<Code extends ProblemCode>(code: Code, finding: Finding<Code> | undefined): void {
    const stood = this.#problems.has(code);
    if (finding && finding.count > 0) this.#problems.set(code, problemOf(code, finding));
    else this.#problems.delete(code);
    this.#droneIds.set(code, finding?.droneIds ?? []);
    const isRearmed = this.#followAcknowledgement(code);
    if (stood === this.#problems.has(code) && !isRearmed) return;

    const raised = this.#problems.get(code);
    if (raised) this.#log.warn({ problem: code }, raised.message);
    else this.#log.info({ problem: code }, "The problem has cleared.");
    for (const listener of this.#listeners) listener();
  }

  /** Marks a problem as seen, until it clears or worsens. Returns false if it does not stand. */
  acknowledge(code: string): boolean {
    const extent = this.#extentOf(code);
    if (!extent) return false;
    this.#acknowledged.set(code, extent);
    this.#log.info({ problem: code }, "The problem was acknowledged.");
    for (const listener of this.#listeners) listener();
    return true;
  }

  list(): Problem[] {
    return [...this.#problems].map(([code, problem]) => ({ ...problem, acknowledged: this.#acknowledged.has(code) }));
  }

  /** Calls back when a problem appears, clears, is acknowledged or is so no longer. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Returns whether an acknowledgement has ended. */
  #followAcknowledgement(code: ProblemCode): boolean {
    const before = this.#acknowledged.get(code);
    if (!before) return false;
    const now = this.#extentOf(code);
    if (!now || hasWorsened(before, now)) return this.#acknowledged.delete(code);
    // So that a drone or a service that recovers, and then fails again, counts as new.
    this.#acknowledged.set(code, now);
    return false;
  }

  #extentOf(code: string): Extent | undefined {
    const problem = this.#problems.get(code);
    return problem && extentOf(problem, this.#droneIds.get(code) ?? []);
  }
}
