import { create } from "@bufbuild/protobuf";
import type { Logger } from "pino";
import { type Problem, ProblemSchema } from "../../proto/index.ts";
import { SEVERITIES } from "../api/words.ts";
import { describeProblem, PROBLEMS, type ProblemCode, type ProblemParams } from "./catalog.ts";

const MAX_LISTED_DRONES = 1000;

export interface Finding<Code extends ProblemCode> {
  count: number;
  params: ProblemParams<Code>;
  /** Ascending. */
  droneIds?: ArrayLike<number>;
}

/** Writes a finding as the message that the bus and the API carry. */
export function problemOf<Code extends ProblemCode>(code: Code, finding: Finding<Code>): Problem {
  const { count, droneIds = [] } = finding;
  const params: Record<string, string> = finding.params;
  return create(ProblemSchema, {
    code,
    severity: SEVERITIES.toWire(PROBLEMS[code].severity),
    message: describeProblem({ code, count, params }, "en"),
    count,
    droneIds: Array.from({ length: Math.min(droneIds.length, MAX_LISTED_DRONES) }, (_, i) => droneIds[i]),
    params,
  });
}

/** One service's standing problems. Each is logged when it appears and when it clears, however often it is reported. */
export class ProblemBoard {
  readonly #problems = new Map<ProblemCode, Problem>();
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
    if (stood === this.#problems.has(code)) return;

    const raised = this.#problems.get(code);
    if (raised) this.#log[PROBLEMS[code].severity === "info" ? "info" : "warn"]({ problem: code }, raised.message);
    else this.#log.info({ problem: code }, "The problem has cleared.");
    for (const listener of this.#listeners) listener();
  }

  list(): Problem[] {
    return [...this.#problems.values()];
  }

  /** Calls back when a problem appears or clears. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }
}
