import { isDeepStrictEqual } from "node:util";
import { LIVE_KINDS } from "#contract/limits/safety-limits.ts";
import { nowMs } from "#core/time/clock.ts";
import { SYSTEM_TIMERS } from "#core/time/pacer.ts";
import { Ground } from "#engines/safety/ground.ts";
import {
  OwnershipSchema,
  ReplayedAircraftSchema,
  RosterSchema,
  SafetyService,
  SafetyStatusSchema,
  type SwarmFrame,
  SwarmFrameSchema,
  TransportStateSchema,
} from "#proto";
import { LIVE_LAYER } from "#runtime/backend/live-frames.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { serveLimits } from "../limits/serve-limits.ts";
import { CheckScheduler } from "./check-scheduler.ts";
import { followTerrain } from "./follow-terrain.ts";
import { subscribeToFrames } from "./frame-subscription.ts";
import type { LayerChecker } from "./layer-checker.ts";
import { LiveChecks } from "./live-checks.ts";
import { reportProblems, type Status, statusOf } from "./status.ts";

const REVIEW_MS = 250;
const REPEAT_MS = 900;
/** Every station is sent the offenders, so a list longer than this is published only every `REPEAT_MS`. */
const MANY_OFFENDERS = 1000;
const CHECK_SERIES = { name: "safety_check_seconds", help: "Time taken to check a frame." };
const CHECK_BUCKETS_S = [0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1];

/** Checks state's frames against the limits in force, and publishes the status. Returns the function that stops it. */
export async function serveLiveChecks(context: ServiceContext): Promise<() => void> {
  const { bus, problems, metrics, every } = context;
  const checks = new LiveChecks();
  let current = checks.review(nowMs());
  let status: Status = {};
  let publishedAtMs = 0;
  let checkedAtMs = 0;
  const resubscribers: Array<() => void> = [];

  const scheduler = new CheckScheduler(SYSTEM_TIMERS, () => {
    checkedAtMs = nowMs();
    checks.check(checkedAtMs);
    timeCheck((nowMs() - checkedAtMs) / 1000);
    for (const resubscribe of resubscribers) resubscribe();
  });
  const timeCheck = metrics.histogram(CHECK_SERIES, CHECK_BUCKETS_S);
  await serveLimits(context, (limits) => {
    checks.limits = limits;
    scheduler.request();
  });
  followTerrain(context, (terrain) => {
    checks.ground = new Ground(terrain);
    scheduler.request();
  });

  const takeInto =
    (layer: LayerChecker) =>
    (frame: SwarmFrame, isLast: boolean): void => {
      layer.take(frame, nowMs());
      scheduler.request({ isUrgent: isLast });
    };
  resubscribers.push(
    subscribeToFrames((handler) => bus.subscribeLatest(SwarmFrameSchema, handler), takeInto(checks.shown)),
    subscribeToFrames((handler) => bus.subscribe(SwarmFrameSchema, handler, LIVE_LAYER), takeInto(checks.live)),
  );
  bus.subscribe(RosterSchema, (roster) => checks.hearAircraft(roster));
  bus.subscribe(ReplayedAircraftSchema, ({ roster }) => checks.hearReplayedAircraft(roster, nowMs()));
  bus.subscribe(OwnershipSchema, (ownership) => checks.hearOwnership(ownership));
  bus.subscribe(TransportStateSchema, (transport) => checks.hearTransport(transport, nowMs()));

  every(REVIEW_MS, () => {
    if (checks.isUnsettled(nowMs()) && nowMs() - checkedAtMs > REVIEW_MS * 0.75) scheduler.request();
    current = checks.review(nowMs());
    reportProblems(current, problems);
    problems.report("safetySkipping", { count: Number(scheduler.isBehind), params: {} });
    const before = status;
    status = { ...statusOf(current, checks), isSkipping: scheduler.isBehind };
    const isLong = [before, status].every(({ offenderKinds }) => (offenderKinds?.length ?? 0) > MANY_OFFENDERS);
    if (nowMs() - publishedAtMs < REPEAT_MS && (isLong || isDeepStrictEqual(status, before))) return;
    publishedAtMs = nowMs();
    bus.publish(SafetyStatusSchema, status);
  });

  bus.respond(SafetyService.method.getSafety, () => status);

  const gauge = (name: string, help: string, read: () => number | undefined): void =>
    metrics.gauge({ name: `safety_${name}`, help }, read);
  gauge("checked_drones", "Drones in the last frame that was checked.", () => current.checkedDrones);
  gauge("closest_meters", "The closest pair that is not exempt, while one is near.", () => current.closestM);
  gauge("skipping", "Whether the live checks cannot keep up.", () => Number(scheduler.isBehind));
  metrics.gauge({ name: "safety_violations", help: "Active violations of each kind of limit.", label: "kind" }, () => {
    const totals = Object.fromEntries(LIVE_KINDS.map((kind) => [kind, 0]));
    for (const { kind, total } of [...current.shown, ...current.hidden]) totals[kind] += total;
    return totals;
  });
  return () => scheduler.stop();
}
