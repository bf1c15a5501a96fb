import { FenceSet } from "../fences/fence-set.ts";
import { FrameChecker, type FrameResult } from "../frames/frame-checker.ts";
import { DIFFERENCE_SPAN_S, type FindingKind, type Limits, MEASURES } from "../limits.ts";
import type { CheckCollector } from "../results/check-collector.ts";
import type { Violation } from "../results/finding-list.ts";
import type { Cadences } from "./cadences.ts";
import type { RowFrame } from "./row-frames.ts";

/** Longer than the checker can be behind its frames. */
const SETTLED_AFTER_S = 5;
/** In between, a drone gets too little further to show on a map. */
const OUTLINE_EVERY_S = 0.25;

/** Puts frames through the checker, and what it sees into the collector. */
export class FrameFindings {
  readonly #ids: Uint16Array;
  readonly #collector: CheckCollector;
  readonly #cadences: Cadences;
  readonly #rowOf: Map<number, number>;
  readonly #checker: FrameChecker;
  readonly #hasStarted: Uint8Array;
  readonly #unmarkedCutsS: number[] = [];
  #outlinedAtS = Number.NEGATIVE_INFINITY;
  #settledAtS = 0;

  constructor(ids: Uint16Array, limits: Limits, collector: CheckCollector, cadences: Cadences) {
    this.#ids = ids;
    this.#collector = collector;
    this.#cadences = cadences;
    this.#rowOf = new Map(Array.from(ids, (id, row) => [id, row]));
    this.#hasStarted = new Uint8Array(ids.length);
    const fences = new FenceSet(limits.fences);
    this.#checker = new FrameChecker(limits, ({ kind, droneIds, timeS, value: seen, xCm, yCm, zCm }) => {
      const value = this.#corrected(kind, seen, droneIds[0]);
      if (kind === "acceleration" && value <= limits.maxAccelerationMps2) return;
      const positionCm = { x: xCm, y: yCm, z: zCm };
      const violation: Violation = { kind, droneIds, timeS, startS: timeS, endS: timeS, value, positionCm };
      if (kind === "fence") violation.fence = fences.culprit(xCm, yCm, zCm);
      collector.findings.add(violation);
    });
  }

  add(frame: RowFrame): void {
    const { timeS, positionsCm, isCut } = frame;
    const { jittersS, rhythms } = this.#cadences;
    const result = this.#checker.check({ timeS, positionsCm, isCut, ids: this.#ids, jitterS: jittersS, rhythms });
    this.#note(result);
    if (result.isCut && !isCut) this.#unmarkedCutsS.push(timeS);
    if (timeS - this.#outlinedAtS >= OUTLINE_EVERY_S) this.#outline(frame);
    if (timeS - this.#settledAtS < SETTLED_AFTER_S) return;
    this.#collector.findings.settle(this.#settledAtS);
    this.#settledAtS = timeS;
  }

  finish(): void {
    this.#note(this.#checker.finish());
    const cutsS = this.#unmarkedCutsS;
    if (cutsS.length === 0) return;
    const when = `${cutsS.length === 1 ? "" : `${cutsS.length} times, first `}at ${cutsS[0].toFixed(2)} s`;
    this.#collector.warn(
      `Much of the swarm jumps at once ${when}. That is taken as a seek, and not checked as flight.`,
    );
  }

  /** Straight lines between updates put a whole interval's change of speed into one corner. */
  #corrected(kind: FindingKind, value: number, droneId: number): number {
    if (kind !== "acceleration") return value;
    return value / Math.max(1, this.#cadences.usualIntervalsS[this.#rowOf.get(droneId) ?? 0] / DIFFERENCE_SPAN_S);
  }

  #note({ extremes, isCapped }: FrameResult): void {
    if (isCapped) this.#collector.leaveUnchecked("In places the swarm is too dense for every pair to be checked.");
    for (const measure of MEASURES) {
      const { value, timeS, droneId, otherId } = extremes[measure];
      if (!Number.isFinite(value)) continue;
      this.#collector.gauges[measure].note(this.#corrected(measure, value, droneId), timeS, droneId, otherId);
    }
  }

  #outline({ timeS, positionsCm }: RowFrame): void {
    const { topView } = this.#collector;
    this.#outlinedAtS = timeS;
    for (let row = 0; row < this.#ids.length; row++) {
      if (Number.isNaN(positionsCm[row * 3])) continue;
      if (this.#hasStarted[row]) topView.visit(positionsCm[row * 3], positionsCm[row * 3 + 1]);
      else topView.start(positionsCm[row * 3], positionsCm[row * 3 + 1]);
      this.#hasStarted[row] = 1;
    }
  }
}
