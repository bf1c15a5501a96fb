import { isDeepStrictEqual } from "node:util";
import { liveSafetyMessages } from "#contract/messages/live-safety.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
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
import { FrameSubscription } from "./frame-subscription.ts";
import type { LayerChecker } from "./layer-checker.ts";
import { LiveChecks } from "./live-checks.ts";
import { exposeMetrics } from "./metrics.ts";
import { reportProblems, type Status, statusOf } from "./status.ts";

const REVIEW_MS = 250;
const REPEAT_MS = 900;
/** Every station is sent the offenders, so a list longer than this is published only every `REPEAT_MS`. */
const MANY_OFFENDERS = 1000;

/** Checks state's frames against the limits in force, and publishes the status. Returns the function that stops it. */
export async function serveLiveChecks(context: ServiceContext): Promise<() => void> {
  const { bus, problems, metrics, every } = context;
  const checks = new LiveChecks();
  let current = checks.review(nowMs());
  let status: Status = {};
  let publishedAtMs = 0;
  let checkedAtMs = 0;
  const subscriptions: FrameSubscription[] = [];

  const scheduler = new CheckScheduler(SYSTEM_TIMERS, () => {
    checkedAtMs = nowMs();
    checks.check(checkedAtMs);
    timeCheck((nowMs() - checkedAtMs) / 1000);
    for (const subscription of subscriptions) subscription.open();
  });
  const timeCheck = exposeMetrics(metrics, () => current, scheduler);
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
  subscriptions.push(
    new FrameSubscription((handler) => bus.subscribeLatest(SwarmFrameSchema, handler), takeInto(checks.shown)),
    new FrameSubscription((handler) => bus.subscribe(SwarmFrameSchema, handler, LIVE_LAYER), takeInto(checks.live)),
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
  bus.respond(SafetyService.method.acknowledge, ({ code }) => {
    if (problems.acknowledge(code)) return {};
    throw new RequestFailure(404, liveSafetyMessages.noProblemToAcknowledge({ code: JSON.stringify(code) }));
  });
  return () => scheduler.stop();
}
