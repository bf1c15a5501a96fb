import type { ProblemBoard } from "#contract/problems/board.ts";
import type { Metrics } from "#runtime/service/metrics.ts";
import type { AlarmedDrones } from "./deviation-alarms.ts";
import type { Deviations } from "./deviations.ts";

interface Judged extends AlarmedDrones {
  measured: Deviations;
  maxDeviationM: number;
}

/** Raises or updates the comparison's problems; `undefined` clears them. */
export function reportAlarms(problems: Pick<ProblemBoard, "report">, judged: Judged | undefined): void {
  problems.report(
    "plannedMissing",
    judged && { count: judged.missingIds.length, droneIds: judged.missingIds, params: {} },
  );
  const worst = judged && judged.offPlanIds.length > 0 ? worstOf(judged.measured) : undefined;
  if (!judged || !worst) {
    problems.report("offPlan", undefined);
    return;
  }
  const { offPlanIds, maxDeviationM } = judged;
  const params = { limitM: `${maxDeviationM}`, worstId: `${worst.id}`, worstM: worst.deviationM.toFixed(1) };
  problems.report("offPlan", { count: offPlanIds.length, droneIds: offPlanIds, params });
}

/** The series are left out while nothing is compared. */
export function exposeComparison(
  metrics: Metrics,
  measure: () => Deviations | undefined,
  maxDeviationM: () => number,
): void {
  metrics.gauge({ name: "plan_drones", help: "Drones, by how they stand to the plan.", label: "status" }, () => {
    const measured = measure();
    if (!measured) return undefined;
    const off = measured.deviationsM.filter((metres) => metres > maxDeviationM()).length;
    const { ids, missingIds, unplannedIds } = measured;
    return { on: ids.length - off, off, missing: missingIds.length, unplanned: unplannedIds.length };
  });
  metrics.gauge({ name: "plan_deviation_max_meters", help: "How far the furthest drone is from its plan." }, () => {
    const measured = measure();
    return measured && worstOf(measured)?.deviationM;
  });
}

function worstOf({ ids, deviationsM }: Deviations): { id: number; deviationM: number } | undefined {
  if (ids.length === 0) return undefined;
  let worst = 0;
  for (let row = 1; row < ids.length; row++) if (deviationsM[row] > deviationsM[worst]) worst = row;
  return { id: ids[worst], deviationM: deviationsM[worst] };
}
