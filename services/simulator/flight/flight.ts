import type { FailureOrder, SimulatorOptions } from "#contract/api/simulator-schemas.ts";
import type { Failure } from "#contract/limits/simulation-conditions.ts";
import type { Fleet, FleetPoses } from "#engines/simulation/fleet.ts";
import type { Targets } from "#engines/simulation/targets.ts";
import type { Trajectory } from "../plan/trajectory.ts";

/** Setpoints are updated at fixed show times, and not as the plan's samples arrive, so that a flight is repeatable. */
const AIM_EVERY_S = 0.04;
const NO_TARGETS: Targets = { ids: [], positionsCm: [] };

export type ListedFailure = FailureOrder & { id: string };

/** The drones of one binding, stepped on a fixed grid: of show time with a plan, and of its own time without. */
export class Flight {
  readonly fleet: Fleet;
  /** Set when the drones have jumped, and cleared when a frame has been published. */
  isCut = false;
  readonly #options: SimulatorOptions;
  /** Off the stage until a plan has them. */
  readonly #waiting: Set<number>;
  /** The timed failures whose time has come in this pass, by id. */
  readonly #due = new Set<string>();
  readonly #failed = new Set<number>();
  /** Drones that were placed on the plan before its velocities were known. */
  readonly #unsettled = new Set<number>();
  #trajectory: Trajectory | undefined;
  /** The last frame exceeded its time budget. One such frame may be a passing stall, so the next may catch up. */
  #wasLate = false;
  /** The exact time, which is usually between two steps. */
  #timeS = 0;
  /** How far each drone went in the last step. */
  #strideCm = new Float32Array();

  constructor(fleet: Fleet, offered: Targets, options: SimulatorOptions) {
    this.fleet = fleet;
    this.#options = options;
    if (!options.rehearsal) fleet.add(offered);
    this.#waiting = new Set(Array.from(offered.ids).filter((id) => !fleet.has(id)));
    if (options.failure) this.fail(fleet.ids, options.failure);
  }

  get waitingIds(): ReadonlySet<number> {
    return this.#waiting;
  }

  fail(ids: Iterable<number>, failure: Failure): void {
    const own = [...ids].filter((id) => this.fleet.has(id));
    this.fleet.fail(own, failure);
    for (const id of own) this.#failed.add(id);
  }

  /** Whether a timed failure has struck one of these drones in this pass. */
  hasFailed({ id, droneIds }: ListedFailure): boolean {
    return this.#due.has(id) && droneIds.some((droneId) => this.#failed.has(droneId));
  }

  /** Starts the waiting drones that the plan has, and returns them. */
  admit(plan: Targets): number[] {
    if (this.#waiting.size === 0) return [];
    const isNew = (id: number, row: number): boolean =>
      this.#waiting.has(id) && Number.isFinite(plan.positionsCm[row * 3]);
    const ids = Array.from(plan.ids).filter(isNew);
    if (ids.length === 0) return ids;
    this.fleet.add(only(plan, (id) => this.#waiting.has(id)));
    for (const id of ids) this.#waiting.delete(id);
    if (this.#options.failure) this.fail(ids, this.#options.failure);
    this.#jumped();
    return ids;
  }

  /**
   * Steps as far as the trajectory is known. Returns false if it skipped time, as when `hasTime` fails in two frames in
   * a row.
   */
  follow(trajectory: Trajectory, failures: readonly ListedFailure[], hasTime: () => boolean): boolean {
    const { fleet } = this;
    if (!trajectory.span) return true;
    const { fromS, untilS } = trajectory.span;
    if (trajectory !== this.#trajectory) this.#begin(trajectory, fromS, untilS);
    if (fleet.timeS < fromS - fleet.stepS) return this.#skipTo(trajectory, untilS);
    if (trajectory.hasMotion && this.#unsettled.size > 0) {
      this.#putOnPlan(trajectory, fleet.timeS, (id) => this.#unsettled.has(id) && !this.#failed.has(id));
      this.#unsettled.clear();
    }
    if (this.#waiting.size > 0) {
      const admitted = this.admit(trajectory.at(fleet.timeS));
      if (admitted.length > 0) fleet.aim(trajectory.at(fleet.timeS));
      if (!trajectory.hasMotion) for (const id of admitted) this.#unsettled.add(id);
    }
    const period = Math.max(1, Math.round(AIM_EVERY_S / fleet.stepS));
    const isDone = this.#stepTo(untilS, hasTime, (step) => {
      if (step % period === 0) fleet.aim(trajectory.at(fleet.timeS));
      for (const { id, droneIds, failure, timeS: dueS = Infinity } of failures) {
        if (dueS > fleet.timeS || this.#due.has(id)) continue;
        this.#due.add(id);
        this.fail(droneIds, failure);
      }
    });
    fleet.paint(trajectory.latest.ids, trajectory.latest.colors);
    if (!isDone && this.#wasLate) return this.#skipTo(trajectory, untilS);
    this.#wasLate = !isDone;
    return true;
  }

  /** Steps without a plan. Returns false if it skipped time. */
  hover(byS: number, hasTime: () => boolean): boolean {
    if (this.#trajectory) this.fleet.hold();
    this.#trajectory = undefined;
    return this.#stepTo(this.#timeS + byS, hasTime);
  }

  /** Extrapolated from the last step to the exact time, or speeds would seem to flicker. */
  poses(): FleetPoses {
    const poses = this.fleet.poses();
    const share = (this.#timeS - this.fleet.timeS) / this.fleet.stepS;
    for (let i = 0; i < this.#strideCm.length; i++) poses.positionsCm[i] += this.#strideCm[i] * share;
    return poses;
  }

  #begin(trajectory: Trajectory, fromS: number, untilS: number): void {
    // Drones that were taken over fly to their first plan, since they must not jump.
    const restarts = this.#trajectory !== undefined || this.#options.rehearsal !== undefined;
    const timeS = restarts ? fromS : untilS;
    this.#trajectory = trajectory;
    this.#wasLate = false;
    this.#due.clear();
    this.fleet.restart(restarts ? trajectory.at(timeS) : NO_TARGETS, timeS);
    if (!restarts) return;
    for (const id of trajectory.latest.ids) {
      this.#failed.delete(id);
      if (this.fleet.has(id) && !trajectory.hasMotion) this.#unsettled.add(id);
    }
    if (this.#options.failure) this.fail(this.fleet.ids, this.#options.failure);
    this.#jumped();
  }

  /** Moves healthy drones onto the plan at `timeS`. Otherwise the skipped time would show as deviation. */
  #skipTo(trajectory: Trajectory, timeS: number): false {
    this.#putOnPlan(trajectory, timeS, (id) => !this.#failed.has(id));
    this.#timeS = timeS;
    this.fleet.paint(trajectory.latest.ids, trajectory.latest.colors);
    this.#jumped();
    return false;
  }

  #putOnPlan(trajectory: Trajectory, timeS: number, isWanted: (id: number) => boolean): void {
    this.fleet.restart(only(trajectory.at(timeS), isWanted), timeS);
  }

  #jumped(): void {
    this.isCut = true;
    this.#strideCm = new Float32Array();
  }

  #stepTo(timeS: number, hasTime: () => boolean, beforeStep?: (step: number) => void): boolean {
    const { fleet } = this;
    this.#timeS = timeS;
    const end = Math.floor(timeS / fleet.stepS + 1e-6);
    for (let step = Math.round(fleet.timeS / fleet.stepS); step < end; step++) {
      beforeStep?.(step);
      if (step === end - 1) this.#stepAndMeasure();
      else {
        fleet.step();
        if (hasTime()) continue;
        this.#timeS = fleet.timeS;
        return false;
      }
    }
    return true;
  }

  #stepAndMeasure(): void {
    const beforeCm = this.fleet.poses().positionsCm;
    if (this.#strideCm.length !== beforeCm.length) this.#strideCm = new Float32Array(beforeCm.length);
    const strideCm = this.#strideCm;
    strideCm.set(beforeCm);
    this.fleet.step();
    const afterCm = this.fleet.poses().positionsCm;
    for (let i = 0; i < strideCm.length; i++) strideCm[i] = afterCm[i] - strideCm[i];
  }
}

/** The plan with NaN positions for all but the wanted drones. */
function only(plan: Targets, isWanted: (id: number) => boolean): Targets {
  const positionsCm = Float32Array.from(plan.positionsCm);
  for (let row = 0; row < plan.ids.length; row++) if (!isWanted(plan.ids[row])) positionsCm[row * 3] = Number.NaN;
  return { ...plan, positionsCm };
}
