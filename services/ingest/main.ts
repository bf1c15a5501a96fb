import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { nowMs } from "#core/time/clock.ts";
import { EndDemoSchema, StageStatusSchema } from "#proto";
import type { ServiceContext, StartService } from "#runtime/service/service.ts";
import { startDemoFeed } from "./demo/demo-feed.ts";
import type { DemoSwitch } from "./demo/demo-switch.ts";
import { Ingest, TICK_MS } from "./ingest.ts";
import { Sockets } from "./network/sockets.ts";
import { Output } from "./output/output.ts";
import { raisePriority } from "./priority.ts";
import { exportMetrics } from "./receiver/metrics.ts";
import { serveSettings } from "./settings/serve-settings.ts";
import { SettingsManager } from "./settings/settings-manager.ts";
import { openStoredSettings, refuseBadFlags, startingSettings } from "./settings/starting-settings.ts";

const UPKEEP_INTERVAL_MS = 1000;

export const start: StartService = async (context) => {
  const { options, instance, bus, log, metrics, problems, peers, data, every } = context;
  raisePriority(log);

  const stored = await openStoredSettings(data, options);
  const wanted = startingSettings(options, stored.initial);
  const sockets = new Sockets(wanted, (error) =>
    log.debug({ err: error }, "A UDP socket reported an error, and carries on."),
  );
  try {
    await sockets.open();
    refuseBadFlags(sockets.failures, options, stored);
  } catch (error) {
    await sockets.close();
    throw error;
  }

  const ingest = new Ingest(context, sockets, nowMs);
  const output = new Output(context, ingest.filter.ownMark);
  const apply = (settings: ReceiverSettings): void => {
    ingest.configure(settings);
    output.configure(settings);
  };
  const udpPort = sockets.plannedPort;
  const manager = new SettingsManager({ ...wanted, udpPort }, { sockets, stored, problems, apply });
  serveSettings(bus, instance, manager);
  exportMetrics(metrics, ingest.receiver, ingest.socketHealth);

  bus.subscribe(StageStatusSchema, (status) => {
    ingest.connectedDrones = status.connectedDrones;
  });
  bus.subscribe(EndDemoSchema, () => ingest.demo.end());
  bus.onConnect(() => ingest.report());
  peers.onNewcomer(() => ingest.report());
  every(TICK_MS, () => ingest.tick());
  every(UPKEEP_INTERVAL_MS, () => sockets.lookForDrops());
  every(UPKEEP_INTERVAL_MS, () => manager.retrySockets());

  if (options.demo && sockets.port !== 0) await runDemo(context, ingest.demo, sockets.port);
  ingest.report();

  return {
    endpoints: { udpPort },
    async stop() {
      await manager.stop();
      await output.stop();
      await ingest.stop();
    },
  };
};

async function runDemo({ options, log }: ServiceContext, demo: DemoSwitch, port: number): Promise<void> {
  const onError = (error: unknown): void => {
    log.error({ err: error }, "The demo has failed. Real senders are still received.");
    demo.end();
  };
  const feed = startDemoFeed({ host: demo.host, port }, options.demoDrones, onError);
  await feed.then((started) => demo.run(started), onError);
}
