import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { FailureOrder } from "#contract/api/simulator-schemas.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { type Motion, movePositions } from "#model/shows/placement.ts";
import type { Player, Poses } from "#model/swarm/player.ts";
import { Ground } from "../safety/ground.ts";
import { FrameFindings } from "../safety/recording/frame-findings.ts";
import { PlanComparison } from "../safety/recording/plan-comparison.ts";
import { CheckCollector, type CheckOptions } from "../safety/results/check-collector.ts";
import { rounded } from "../safety/results/worst-value-tracker.ts";
import type { Fleet } from "./fleet.ts";
import { type PlanSource, type Targets, targetsOf } from "./targets.ts";

const FRAME_S = 0.1;
/** Below this planned speed, a distance is not converted into a time lag. */
const LAG_FROM_CM_PER_S = 100;
/** The longest that failing drones are followed past the show's end. */
const AFTERMATH_S = 600;

export interface FlightOptions extends CheckOptions {
  motion: Motion;
  maxDeviationM: number;
  failures: FailureOrder[];
}

/** The largest along-track lag of a drone without a failure, at the plan's speed. */
export interface Lag {
  droneId: number;
  lagS: number;
  timeS: number;
}

export type Flight = Omit<CheckResult, "show"> & { lag: Lag | null };

/** Flies a show with an empty fleet as fast as it can, and checks the flight. Straying from the plan fails it too. */
export function flyShow(show: CurveShow, fleet: Fleet, options: FlightOptions): Flight {
  const { motion, limits, maxDeviationM, onProgress } = options;
  const plan = planOf(show, motion);
  const { ids, durationS } = plan;
  const steps = Math.round(FRAME_S / fleet.stepS);
  const frames = targetsOf(plan, steps * fleet.stepS);
  const collector = new CheckCollector({ ...options, durationS, joinS: 1 });
  const ground = new Ground(options.terrain);
  const findings = new FrameFindings(collector, { ids, limits, ground });
  const flown = { showId: "", show, motion, marks: [{ recordingS: 0, planS: 0, rate: 1 }], slots: [], maxDeviationM };
  const comparer = new PlanComparison(flown, collector, { ids, durationS, ground, aircraft: findings.aircraft });
  const sampledAtS = new Float64Array(ids.length);
  const waiting = new Set(options.failures);
  const failedIds = new Set<number>();
  const lag: Lag = { droneId: -1, lagS: 0, timeS: 0 };

  const isOver = (): boolean => fleet.timeS > durationS && waiting.size === 0 && fleet.counts().failing === 0;
  while (!isOver() && fleet.timeS < durationS + AFTERMATH_S) {
    const { timeS } = fleet;
    const targets = frames.next().value;
    if (timeS === 0) fleet.add(targets);
    fleet.aim(targets);
    const frame = { timeS, isCut: false, sampledAtS: sampledAtS.fill(timeS), positionsCm: fleet.poses().positionsCm };
    findings.add(frame);
    comparer.add(frame);
    noteLag(lag, targets, frame.positionsCm, timeS, failedIds);
    for (let step = 0; step < steps; step++) {
      for (const order of waiting) {
        if ((order.timeS ?? 0) > fleet.timeS + fleet.stepS / 2) continue;
        fleet.fail(order.droneIds, order.failure);
        for (const id of order.droneIds) failedIds.add(id);
        waiting.delete(order);
      }
      fleet.step();
    }
    onProgress?.(Math.min(1, fleet.timeS / durationS));
  }
  findings.finish();
  if (ids.length === 0) collector.unchecked.add("noDrones");
  if (plan.isOpenEnded) collector.unchecked.add("setToRecord");
  const comparison = comparer.finish();
  const checked = collector.finish({ floorM: findings.checker.floorM, exemptionOf: () => "rounding" });
  return { ...checked, comparison, lag: lag.lagS > 0 ? lag : null };
}

export function planOf(show: CurveShow, motion: Motion): PlanSource & Player {
  const player = new CurvePlayer(show);
  const positionsCm = new Float32Array(player.ids.length * 3);
  const sample = (timeS: number): Poses => {
    const poses = player.sample(timeS);
    movePositions(motion, poses.positionsCm, positionsCm);
    return { ...poses, positionsCm };
  };
  const { ids, durationS, isOpenEnded } = player;
  return { ids, durationS, isOpenEnded, sample, close: () => player.close() };
}

function noteLag(worst: Lag, targets: Targets, flownCm: Float32Array, timeS: number, failedIds: Set<number>): void {
  const { ids, positionsCm, velocitiesCmPerS = [] } = targets;
  for (let row = 0; row < ids.length; row++) {
    let behind = 0;
    let square = 0;
    for (let at = row * 3; at < row * 3 + 3; at++) {
      behind += (positionsCm[at] - flownCm[at]) * velocitiesCmPerS[at];
      square += velocitiesCmPerS[at] ** 2;
    }
    if (square < LAG_FROM_CM_PER_S ** 2 || behind / square <= worst.lagS || failedIds.has(ids[row])) continue;
    Object.assign(worst, { droneId: ids[row], lagS: rounded(behind / square), timeS: rounded(timeS) });
  }
}
