import { isDeepStrictEqual } from "node:util";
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
import { CheckPace } from "./check-pace.ts";
import { followTerrain } from "./follow-terrain.ts";
import { FrameTap } from "./frame-tap.ts";
import type { LayerWatch } from "./layer-watch.ts";
import { LiveChecks } from "./live-checks.ts";
import { keepLiveLimits } from "./live-limits.ts";
import { exposeMetrics } from "./metrics.ts";
import { reportProblems, type Status, statusOf } from "./status.ts";

const REVIEW_MS = 250;
const REPEAT_MS = 900;
/** Every station is sent the offenders, so a longer list than this is renewed only with the repeat. */
const MANY_OFFENDERS = 1000;

/** Checks state's frames against the live limits, and tells what it finds. Returns the function that stops it. */
export async function serveLiveChecks(context: ServiceContext): Promise<() => void> {
  const { bus, problems, metrics, every } = context;
  const checks = new LiveChecks();
  let standing = checks.review(nowMs());
  let status: Status = {};
  let publishedAtMs = 0;
  let checkedAtMs = 0;
  const taps: FrameTap[] = [];

  const pace = new CheckPace(SYSTEM_TIMERS, () => {
    checkedAtMs = nowMs();
    checks.check(checkedAtMs);
    timeCheck((nowMs() - checkedAtMs) / 1000);
    for (const tap of taps) tap.open();
  });
  const timeCheck = exposeMetrics(metrics, () => standing, pace);
  await keepLiveLimits(context, (limits) => {
    checks.limits = limits;
    pace.request();
  });
  followTerrain(context, (terrain) => {
    checks.ground = new Ground(terrain);
    pace.request();
  });

  const takeInto =
    (layer: LayerWatch) =>
    (frame: SwarmFrame, isLast: boolean): void => {
      layer.take(frame, nowMs());
      pace.request({ isUrgent: isLast });
    };
  taps.push(
    new FrameTap((handler) => bus.subscribeLatest(SwarmFrameSchema, handler), takeInto(checks.shown)),
    new FrameTap((handler) => bus.subscribe(SwarmFrameSchema, handler, LIVE_LAYER), takeInto(checks.live)),
  );
  bus.subscribe(RosterSchema, (roster) => checks.hearAircraft(roster));
  bus.subscribe(ReplayedAircraftSchema, ({ roster }) => checks.hearReplayedAircraft(roster, nowMs()));
  bus.subscribe(OwnershipSchema, (ownership) => checks.hearOwnership(ownership));
  bus.subscribe(TransportStateSchema, (transport) => checks.hearTransport(transport, nowMs()));

  every(REVIEW_MS, () => {
    if (checks.isUnsettled(nowMs()) && nowMs() - checkedAtMs > REVIEW_MS * 0.75) pace.request();
    standing = checks.review(nowMs());
    reportProblems(standing, problems);
    problems.report("safetySkipping", { count: Number(pace.isBehind), params: {} });
    const before = status;
    status = { ...statusOf(standing, checks), isSkipping: pace.isBehind };
    const isLong = [before, status].every(({ offenderKinds }) => (offenderKinds?.length ?? 0) > MANY_OFFENDERS);
    if (nowMs() - publishedAtMs < REPEAT_MS && (isLong || isDeepStrictEqual(status, before))) return;
    publishedAtMs = nowMs();
    bus.publish(SafetyStatusSchema, status);
  });

  bus.respond(SafetyService.method.getSafety, () => status);
  bus.respond(SafetyService.method.acknowledge, ({ code }) => {
    if (problems.acknowledge(code)) return {};
    throw new RequestFailure(
      404,
      `No safety problem ${JSON.stringify(code)} stands, and only those can be acknowledged. GET /problems lists what stands.`,
    );
  });
  return () => pace.stop();
}
