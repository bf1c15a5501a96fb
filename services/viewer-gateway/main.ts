import { nowMs } from "#core/time/clock.ts";
import { DmxFeed } from "#runtime/dmx/dmx-feed.ts";
import { listenError } from "#runtime/network/listen-error.ts";
import { urlOf } from "#runtime/service/ops-server.ts";
import { isLoopback } from "#runtime/service/options.ts";
import type { StartService } from "#runtime/service/service.ts";
import { AccessControl, guardRoutes } from "./access/access-control.ts";
import { auditRoutes } from "./access/audit-hooks.ts";
import { CommandDispatcher } from "./access/command-dispatcher.ts";
import { guardLoadedShow } from "./access/loaded-show.ts";
import { createApp } from "./http/app.ts";
import { ContentPolicy } from "./http/content-policy.ts";
import { SiteGuard } from "./http/site-guard.ts";
import { readTlsFiles } from "./http/tls.ts";
import { runOscAction } from "./osc/osc-actions.ts";
import { OscPort } from "./osc/osc-port.ts";
import { addRoutes } from "./routes/add-routes.ts";
import { allHandlers } from "./routes/handlers.ts";
import { addHealthRoutes, addProgrammePage, addSignInHintRoute } from "./routes/public.ts";
import { Broadcast, exposeMetrics } from "./stream/broadcast.ts";
import {
  followCommand,
  followProgramme,
  followSafety,
  followSequencer,
  followState,
  followVenue,
} from "./stream/follow-services.ts";
import { StationRegistry } from "./stream/station-registry.ts";
import { serveStream } from "./stream/stream-server.ts";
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
  followProgramme(context, broadcast);
  followCommand(context, access, broadcast);
  new DmxFeed(context, (levels) => broadcast.dmx(levels));
  ticker.add(() => broadcast.tick());
  exposeMetrics(metrics, broadcast);

  const needed = ["ingest", "state", ...options.startedWith].filter((name) => name !== "viewer-gateway");
  const waitingFor = (): string | undefined => {
    if (!bus.connected) return "NATS";
    return peers.notReady(needed).join(", ") || (access.requiresSignIn && access.cache.isEmpty ? "control" : undefined);
  };

  let oscPort: OscPort | undefined;
  const app = await createApp({ log, guard, policy, tls }, (api) => {
    const commands = new CommandDispatcher(api);
    // First, so that the last access check comes after the audit log has looked up its names.
    auditRoutes(api, bus, access);
    guardRoutes(api, access, commands);
    guardLoadedShow(api, bus, access);
    oscPort = new OscPort(context, (action, address) => runOscAction(commands, action, address));
    addRoutes(api, allHandlers(context, access, oscPort));
  });
  addHealthRoutes(app, waitingFor);
  addSignInHintRoute(app, access);
  addProgrammePage(app);
  const dropStations = serveStream(app, guard, access, broadcast, new StationRegistry(context, ticker));

  await app.ready();
  await app.listen({ host, port }).catch((error: unknown) => {
    throw listenError(error, { protocol: "TCP", host, port, portFlag: "--port", hostFlag: "--host" });
  });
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
