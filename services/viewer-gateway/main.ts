import { nowMs } from "#core/time/clock.ts";
import { listenError } from "#runtime/network/listen-error.ts";
import { urlOf } from "#runtime/service/ops-server.ts";
import { isLoopback } from "#runtime/service/options.ts";
import type { StartService } from "#runtime/service/service.ts";
import { AccessControl } from "./access/access-control.ts";
import { auditRoutes } from "./access/audit-hooks.ts";
import { guardRoutes } from "./access/hooks.ts";
import { guardLoadedShow } from "./access/loaded-show.ts";
import { createApp } from "./http/app.ts";
import { ContentPolicy } from "./http/content-policy.ts";
import { SiteGuard } from "./http/site-guard.ts";
import { readTlsFiles } from "./http/tls.ts";
import { exposeMetrics } from "./metrics.ts";
import { runOscAction } from "./osc/osc-actions.ts";
import { OscPort } from "./osc/osc-port.ts";
import { addAnchorRoutes } from "./routes/anchor.ts";
import { addAuditRoute } from "./routes/audit.ts";
import { addBakeRoute } from "./routes/bake.ts";
import { addBindingRoutes } from "./routes/bindings.ts";
import { addCheckRoutes } from "./routes/checks.ts";
import { addComparisonRoutes } from "./routes/comparison.ts";
import { addConfigRoutes } from "./routes/config.ts";
import { addDroneRoutes } from "./routes/drones.ts";
import { addEditingRoutes } from "./routes/editing.ts";
import { addFenceRoutes } from "./routes/fences.ts";
import { addGpsRoutes } from "./routes/gps-routes.ts";
import { addHealthRoutes } from "./routes/health.ts";
import { addHoldRoutes } from "./routes/hold.ts";
import { addPlanRoutes } from "./routes/plans.ts";
import { addPoseRoutes } from "./routes/poses.ts";
import { addRecordingRoutes } from "./routes/recordings.ts";
import { addRehearsalRoutes } from "./routes/rehearsal.ts";
import { addSafetyRoutes } from "./routes/safety.ts";
import { addSessionRoutes } from "./routes/session.ts";
import { addShowControlRoutes } from "./routes/show-control.ts";
import { addShowFileRoutes } from "./routes/show-files.ts";
import { addShowRoutes } from "./routes/shows.ts";
import { addSignInHintRoute } from "./routes/sign-in-hint.ts";
import { addSimulatorRoutes } from "./routes/simulator.ts";
import { addStationRoutes } from "./routes/stations.ts";
import { addStatusRoutes } from "./routes/status.ts";
import { addTokenRoutes } from "./routes/tokens.ts";
import { addTransportRoutes } from "./routes/transport.ts";
import { addVenueRoutes } from "./routes/venue.ts";
import { Broadcast } from "./stream/broadcast.ts";
import { followCommand } from "./stream/follow-command.ts";
import { followSafety } from "./stream/follow-safety.ts";
import { followSequencer } from "./stream/follow-sequencer.ts";
import { followState } from "./stream/follow-state.ts";
import { followVenue } from "./stream/follow-venue.ts";
import { StationRegistry } from "./stream/station-registry.ts";
import { addStreamRoute, serveStream } from "./stream/stream-server.ts";
import { Ticker } from "./stream/ticker.ts";

export const start: StartService = async (context) => {
  const { bus, log, metrics, options, peers } = context;
  const { host, port } = options;
  const guard = new SiteGuard([host, ...options.allowedHost]);
  const policy = new ContentPolicy();
  const tls = await readTlsFiles(options);
  const access = new AccessControl(context);

  const broadcast = new Broadcast(nowMs);
  const ticker = new Ticker(() => broadcast.stations.size > 0);
  followState(context, broadcast);
  followSequencer(context, broadcast, ticker);
  followSafety(context, broadcast);
  followVenue(context, broadcast, policy);
  followCommand(context, access, broadcast);
  ticker.add(() => broadcast.tick());
  exposeMetrics(metrics, broadcast);

  const needed = ["ingest", "state", ...options.startedWith].filter((name) => name !== "viewer-gateway");
  const waitingFor = (): string | undefined => {
    if (!bus.connected) return "NATS";
    return peers.notReady(needed).join(", ") || (access.requiresSignIn && access.cache.isEmpty ? "control" : undefined);
  };

  let oscPort: OscPort | undefined;
  const app = await createApp({ log, guard, policy, tls }, (api) => {
    // First, so that the access's last look comes after the wait for names.
    auditRoutes(api, bus, access);
    const commands = guardRoutes(api, access);
    guardLoadedShow(api, bus, access);
    oscPort = new OscPort(context, (action, address) => runOscAction(commands, action, address));
    addSessionRoutes(api, bus, access);
    addTokenRoutes(api, bus, access.cache);
    addHoldRoutes(api, bus, access.cache);
    addAuditRoute(api, bus);
    addDroneRoutes(api, bus);
    addAnchorRoutes(api, bus);
    addStatusRoutes(api, bus, peers);
    addConfigRoutes(api, bus, peers);
    addBindingRoutes(api, bus, access);
    addShowRoutes(api, bus);
    addPoseRoutes(api, bus);
    addShowFileRoutes(api, bus);
    addEditingRoutes(api, bus);
    addTransportRoutes(api, bus);
    addShowControlRoutes(api, bus, oscPort);
    addRecordingRoutes(api, bus);
    addBakeRoute(api, bus);
    addGpsRoutes(api, bus);
    addCheckRoutes(api, bus);
    addComparisonRoutes(api, bus);
    addFenceRoutes(api, bus);
    addPlanRoutes(api, bus);
    addSafetyRoutes(api, bus);
    addSimulatorRoutes(api, bus);
    addRehearsalRoutes(api, bus, access);
    addStationRoutes(api, bus);
    addVenueRoutes(api, bus);
    addStreamRoute(api);
  });
  addHealthRoutes(app, waitingFor);
  addSignInHintRoute(app, access);
  const dropStations = serveStream(app, guard, access, broadcast, new StationRegistry(context, ticker));

  await app.ready();
  try {
    await app.listen({ host, port });
  } catch (error) {
    throw listenError(error, { protocol: "TCP", host, port, portFlag: "--port", hostFlag: "--host" });
  }
  const url = urlOf(app.server, "localhost").replace("http", tls ? "https" : "http");
  if (options.startedWith.length === 0) log.info({ url }, `Open ${url}.`);
  if (!access.requiresSignIn && !isLoopback(host)) {
    log.warn(`There is no sign-in: whoever can reach ${host}:${new URL(url).port} can use every route.`);
  }

  return {
    endpoints: { url },
    waitingFor,
    async stop() {
      dropStations();
      await oscPort?.close();
      await app.close();
      if (!access.cache.isEmpty) await access.audit.flush();
    },
  };
};
