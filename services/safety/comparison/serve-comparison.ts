import { parseRequest } from "#contract/api/parse-request.ts";
import { comparisonSettings } from "#contract/api/safety-schemas.ts";
import { DEFAULT_MAX_DEVIATION_M } from "#contract/limits/safety-limits.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { PlanFeed } from "#model/shows/plan-feed.ts";
import { type Comparison, ComparisonSchema, SafetyService, SwarmFrameSchema } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { Comparer, type Measurement } from "./comparer.ts";

const COMPARE_EVERY_MS = 250;

/** Compares the shown swarm with the plan. It subscribes to frames only while there is a plan to compare with. */
export async function serveComparison(context: ServiceContext): Promise<void> {
  const { bus, data, every, metrics, problems } = context;
  const stored = await data.open("comparison.json", 1, comparisonSettings);
  let maxDeviationM = stored.initial?.maxDeviationM ?? DEFAULT_MAX_DEVIATION_M;
  let run: { comparer: Comparer; stop(): void } | undefined;

  const measure = (): Measurement | undefined => run?.comparer.measure(nowMs());
  const publish = (measured?: Measurement): void => bus.publish(ComparisonSchema, toWire(measured, maxDeviationM));

  const start = (): NonNullable<typeof run> => {
    const comparer = new Comparer(nowMs(), plans.isOfRecording);
    return { comparer, stop: bus.subscribeLatest(SwarmFrameSchema, (frame) => comparer.takeFrame(frame, nowMs())) };
  };
  const plans: PlanFeed = new PlanFeed(context, (plan) => {
    if (run && (!plan?.isCompared || run.comparer.isReplay !== plans.isOfRecording)) {
      run.stop();
      run = undefined;
      problems.report("plannedMissing", undefined);
      problems.report("offPlan", undefined);
      publish();
    }
    if (!plan?.isCompared) return;
    run ??= start();
    run.comparer.takePlan(plan, nowMs());
  });
  plans.need("compared");

  every(COMPARE_EVERY_MS, () => {
    const measured = measure();
    if (!run || !measured) return;
    const { missingIds, offPlanIds } = run.comparer.alarms.judge(measured, maxDeviationM, nowMs());
    const worst = offPlanIds.length > 0 ? worstOf(measured) : undefined;
    const params = worst && { limitM: `${maxDeviationM}`, worstId: `${worst.id}`, worstM: worst.deviationM.toFixed(1) };
    problems.report("plannedMissing", { count: missingIds.length, droneIds: missingIds, params: {} });
    problems.report("offPlan", params && { count: offPlanIds.length, droneIds: offPlanIds, params });
    publish(measured);
  });
  every(HEARTBEAT_MS, () => {
    if (!run) publish();
  });

  bus.respond(SafetyService.method.compare, async (request) => {
    if (request.maxDeviationM !== undefined) {
      await stored.save(parseRequest(comparisonSettings, { maxDeviationM: request.maxDeviationM }));
      maxDeviationM = request.maxDeviationM;
      publish(measure());
    }
    return toWire(measure(), maxDeviationM);
  });

  // Both series are left out while nothing is compared.
  metrics.gauge({ name: "plan_drones", help: "Drones, by how they stand to the plan.", label: "status" }, () => {
    const measured = measure();
    if (!measured) return undefined;
    const { ids, deviationsM, missingIds, unplannedIds } = measured;
    const off = deviationsM.filter((metres) => metres > maxDeviationM).length;
    return { on: ids.length - off, off, missing: missingIds.length, unplanned: unplannedIds.length };
  });
  metrics.gauge({ name: "plan_deviation_max_meters", help: "How far the furthest drone is from its plan." }, () => {
    const measured = measure();
    return measured && worstOf(measured)?.deviationM;
  });
}

function worstOf({ ids, deviationsM }: Measurement): { id: number; deviationM: number } | undefined {
  if (ids.length === 0) return undefined;
  let worst = 0;
  for (let row = 1; row < ids.length; row++) if (deviationsM[row] > deviationsM[worst]) worst = row;
  return { id: ids[worst], deviationM: deviationsM[worst] };
}

function toWire(measured: Measurement | undefined, maxDeviationM: number): Partial<Omit<Comparison, `$${string}`>> {
  if (!measured) return { maxDeviationM };
  const { showId, timeS, ids, deviationsM, missingIds, unplannedIds } = measured;
  return {
    ...{ showId, timeS, maxDeviationM, ids: bytesOf(ids), deviationsM: bytesOf(deviationsM) },
    ...{ missingIds: bytesOf(missingIds), unplannedIds: bytesOf(unplannedIds) },
  };
}
