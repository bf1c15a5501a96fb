import { nowMs } from "#core/time/clock.ts";
import { StateService } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { StartService } from "#runtime/service/service.ts";
import { lockFolder } from "#runtime/storage/folder-lock.ts";
import { keepAnchor } from "./aircraft/anchor-commands.ts";
import { keepAnchorAtUpgrade } from "./anchor-at-upgrade.ts";
import { serveOwnership } from "./bindings/ownership.ts";
import { pageOfDrones } from "./drone-pages.ts";
import { FramePublisher } from "./frame-publisher.ts";
import { Ingests } from "./ingests.ts";
import { followIngests } from "./inputs.ts";
import { keepServices } from "./known-services.ts";
import { RecentLatency } from "./latency.ts";
import { exposeMetrics, LATENCY_BUCKETS_S, LATENCY_SERIES } from "./metrics.ts";
import { answerRollCall } from "./roll-call.ts";
import { keepSettings } from "./settings.ts";
import { Stage } from "./stage.ts";
import { StatusKeeper } from "./status.ts";

const REVIEW_MS = 250;

export const start: StartService = async (context) => {
  const { bus, epoch, metrics, peers, every } = context;
  await lockFolder(context.data.path);
  const stage = new Stage();
  const swarm = stage.live;
  const goneServices = await keepServices(context, () => status.review());
  const parts = { stage, ingests: new Ingests(), latency: new RecentLatency(), goneServices };
  const status: StatusKeeper = new StatusKeeper(context, parts);
  const observeLatency = metrics.histogram(LATENCY_SERIES, LATENCY_BUCKETS_S);
  const publisher = new FramePublisher(bus, epoch, stage, (latencyMs) => {
    parts.latency.add(latencyMs);
    observeLatency(latencyMs / 1000);
  });

  const announce = (): void => {
    // The status goes first: safety must know a new anchor before the frames that it has moved.
    status.review();
    status.publish();
    publisher.changed();
    publisher.repeat();
  };
  await keepSettings(context, swarm, announce);
  await keepAnchor(context, swarm, announce, () => status.publish());
  await keepAnchorAtUpgrade(context, swarm.fleet.anchor.record);
  await serveOwnership(context, stage, publisher);
  followIngests(bus, swarm, parts.ingests, publisher);
  exposeMetrics(metrics, parts, status, publisher);

  const { method } = StateService;
  bus.respond(method.listDrones, (request) => pageOfDrones(stage, request, nowMs()));
  bus.respond(method.getStatus, () => status.current());
  bus.respond(method.listSources, () => ({ sources: parts.ingests.sources(nowMs()) }));
  bus.respond(method.clearDrones, () => {
    const cleared = swarm.clear();
    announce();
    return { cleared };
  });
  bus.respond(method.callRoll, ({ ids }) => answerRollCall(swarm, ids));

  const repeat = (): void => {
    publisher.repeat();
    status.publish();
  };
  peers.onNewcomer(repeat);
  every(HEARTBEAT_MS, () => {
    repeat();
    parts.latency.age();
  });
  every(REVIEW_MS, () => {
    if (swarm.expire(nowMs())) publisher.changed();
    status.review();
  });

  return { stop: () => publisher.stop() };
};
