import { namesToWire } from "#contract/telemetry/lists.ts";
import { nowMs } from "#core/time/clock.ts";
import { DronesClearedSchema, FleetSurveyService, StateService } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { StartService } from "#runtime/service/service.ts";
import { ActivityPublisher } from "./activity/activity-publisher.ts";
import { serveAnchorAtUpgrade } from "./anchor/anchor-at-upgrade.ts";
import { serveAnchor } from "./anchor/anchor-commands.ts";
import { serveOwnership } from "./bindings/ownership.ts";
import { keepAlarms } from "./health/alarm-store.ts";
import { exposeHealth } from "./health/health-metrics.ts";
import { HealthMonitor } from "./health/health-monitor.ts";
import { HealthPublisher } from "./health/health-publisher.ts";
import { followIngests } from "./inputs/follow-ingests.ts";
import { IngestRegistry } from "./inputs/ingest-registry.ts";
import { AircraftPublisher } from "./publishing/aircraft-publisher.ts";
import { messagesOfDrone, pageOfDrones } from "./publishing/drone-pages.ts";
import { FramePublisher } from "./publishing/frame-publisher.ts";
import { serveSettings } from "./settings.ts";
import { type HeardDrones, tellStandbys } from "./standby.ts";
import { surveyFleet } from "./status/fleet-survey.ts";
import { trackServices } from "./status/known-services.ts";
import { exposeMetrics } from "./status/metrics.ts";
import { RecentLatency } from "./status/recent-latency.ts";
import { answerRollCall } from "./status/roll-call.ts";
import { StatusReporter } from "./status/status-reporter.ts";
import { trackStandbys } from "./status/track-standbys.ts";
import { SwarmState } from "./swarm/swarm-state.ts";

const REVIEW_MS = 250;
/** A page of drones has the health of its own moment. In a larger fleet, where that would hold up frames, of the last review. */
const MOST_JUDGED_ON_REQUEST = 2000;

export const start: StartService<HeardDrones> = async (context, heard) => {
  const { bus, epoch, metrics, peers, every } = context;
  const state = new SwarmState();
  const swarm = state.live;
  if (heard) swarm.awaited.expect(heard.list, heard.atMs);
  const monitor = new HealthMonitor(swarm, context.problems);
  const storeAlarms = await keepAlarms(context.data, monitor);
  const health = new HealthPublisher(bus, monitor);
  const activity = new ActivityPublisher(context, swarm);
  const standbys = await trackStandbys(context);
  const goneServices = await trackServices(context, standbys, () => status.review());
  const ingests = new IngestRegistry((sender) => swarm.ingests.sharedNameOf(sender));
  const parts = { state, ingests, latency: new RecentLatency(), goneServices };
  const status: StatusReporter = new StatusReporter(context, parts);
  const publisher = new FramePublisher(bus, epoch, state, (latencyMs) => {
    parts.latency.add(latencyMs);
    observeLatency(latencyMs / 1000);
  });
  const aircraft = new AircraftPublisher(bus, epoch, state);
  publisher.beforeFrame = () => aircraft.beforeFrame();
  health.onChange = (groups) => aircraft.setHealth({ groups });
  const observeLatency = exposeMetrics(metrics, parts, status, publisher);
  exposeHealth(metrics, swarm, monitor, nowMs);

  const announce = (): void => {
    health.review();
    activity.review();
    // The status goes first: safety must know a new anchor before the frames that it has moved.
    status.review();
    status.publish();
    publisher.changed();
    publisher.repeat();
  };
  await serveSettings(context, swarm, standbys, announce);
  await serveAnchor(context, state, {
    onChange: announce,
    onLearned: () => status.publish(),
    countFlying: () => activity.countFlying(),
  });
  await serveAnchorAtUpgrade(context, swarm.fleet.anchor.record);
  await serveOwnership(context, state, publisher);
  followIngests(bus, swarm, parts.ingests, publisher);

  const { method } = StateService;
  bus.respond(method.listDrones, (request) => {
    if (!request.idsOnly && swarm.fleet.aircraft.ids.length <= MOST_JUDGED_ON_REQUEST) health.review();
    return pageOfDrones(state, monitor, request, nowMs());
  });
  bus.respond(method.listDroneMessages, ({ id }) => messagesOfDrone(state, id));
  bus.respond(method.listAircraftNames, () => ({ names: namesToWire([...swarm.fleet.aircraft.status.names]) }));
  bus.respond(method.getStatus, () => status.current());
  bus.respond(method.listSources, () => ({ sources: parts.ingests.sources(nowMs()) }));
  bus.respond(method.clearDrones, () => {
    const cleared = swarm.clear();
    monitor.alarms = {};
    bus.publish(DronesClearedSchema, {});
    announce();
    return { cleared };
  });
  bus.respond(method.callRoll, ({ ids }) => answerRollCall(swarm, ids));
  bus.respond(FleetSurveyService.method.surveyFleet, () => surveyFleet(swarm, goneServices(), nowMs()));

  const repeat = (): void => {
    publisher.repeat();
    health.repeat();
    activity.repeat();
    tellStandbys(context, swarm);
    status.publish();
  };
  peers.onNewcomer(repeat);
  every(HEARTBEAT_MS, () => {
    repeat();
    parts.latency.age();
  });
  every(REVIEW_MS, () => {
    if (swarm.expire(nowMs())) publisher.changed();
    health.review();
    activity.review();
    status.review();
    void storeAlarms();
  });

  return {
    stop: async () => {
      publisher.stop();
      aircraft.stop();
      await storeAlarms();
    },
  };
};
