import { constants, setPriority } from "node:os";
import { type ReceiverSettings, receiverSettings } from "#contract/api/config-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { receiverSettingsFromWire, receiverSettingsToWire } from "#contract/wire/receiver-settings.ts";
import { nowMs } from "#core/time/clock.ts";
import { EndDemoSchema, IngestService, StageStatusSchema } from "#proto";
import type { StartService } from "#runtime/service/service.ts";
import { Dmx } from "./dmx/dmx.ts";
import { Ingest, TICK_MS } from "./ingest.ts";
import { bindChoices } from "./network/addresses.ts";
import { Sockets } from "./network/sockets.ts";
import { Output } from "./output/output.ts";
import { exportMetrics } from "./receiver/metrics.ts";
import { withoutPasswords } from "./settings/passwords.ts";
import { SettingsManager } from "./settings/settings-manager.ts";
import { followSharedSettings, stepInState } from "./settings/shared-settings.ts";
import { openStoredSettings, refuseBadFlags, startingSettings } from "./settings/starting-settings.ts";
import { IdStore } from "./skybrush/id-store.ts";
import { shareIds } from "./skybrush/share-ids.ts";
import { Skybrush } from "./skybrush/skybrush.ts";

const UPKEEP_INTERVAL_MS = 1000;
const { getSettings, changeSettings, listInterfaces } = IngestService.method;

export const start: StartService = async (context) => {
  const { options, instance, bus, log, metrics, problems, peers, data, every } = context;
  // Ingest is the one service that loses data when it runs late, so it goes first where the system allows that.
  try {
    setPriority(constants.priority.PRIORITY_ABOVE_NORMAL);
  } catch (error) {
    log.debug({ err: error }, "Ingest may not raise its priority, and runs at the usual one.");
  }

  const stored = await openStoredSettings(data, options);
  const skybrushIds = await IdStore.open(data, options.instance);
  const wanted = startingSettings(options, stored.initial);
  const sockets = new Sockets(wanted, (error) =>
    log.debug({ err: error }, "A UDP socket reported an error, and carries on."),
  );
  const dmx = new Dmx(context, wanted);
  try {
    await sockets.open();
    refuseBadFlags(sockets.failures, options, stored);
    await dmx.start();
  } catch (error) {
    await dmx.stop();
    await sockets.close();
    throw error;
  }

  const ingest = new Ingest(context, sockets, nowMs);
  const output = new Output(context, ingest.filter.ownMark);
  const skybrush = new Skybrush(context, ingest, skybrushIds);
  const apply = (settings: ReceiverSettings): void => {
    skybrush.configure(settings);
    ingest.configure(settings);
    output.configure(settings);
  };
  const udpPort = sockets.plannedPort;
  const manager = new SettingsManager({ ...dmx.settings, udpPort }, { sockets, dmx, stored, problems, apply });
  await followSharedSettings(context, manager);
  exportMetrics(metrics, ingest.receiver, sockets);

  bus.respond(getSettings, () => receiverSettingsToWire(withoutPasswords(manager.current)), { instance });
  bus.respond(listInterfaces, () => ({ interfaces: bindChoices() }), { instance });
  bus.respond(
    changeSettings,
    async ({ receiver, stage }, deadline) => {
      // Anyone's program on the bus may ask, and a bad value in the file would make all of it unreadable.
      const change = parseRequest(receiverSettings.partial(), receiver ? receiverSettingsFromWire(receiver) : {});
      await manager.change(change, (changed) => stepInState(context, changed, stage), deadline);
      return receiverSettingsToWire(withoutPasswords(manager.current));
    },
    { instance },
  );
  bus.subscribe(StageStatusSchema, (status) => {
    ingest.connectedDrones = status.connectedDrones;
  });
  shareIds(context, skybrushIds, skybrush);
  bus.subscribe(EndDemoSchema, () => ingest.demo.end());
  bus.onConnect(() => ingest.report());
  peers.onNewcomer(() => ingest.report());
  every(TICK_MS, () => ingest.tick());
  every(TICK_MS, () => skybrush.tick());
  every(UPKEEP_INTERVAL_MS, () => ingest.udpIds.age());
  every(UPKEEP_INTERVAL_MS, () => sockets.lookForDrops());
  every(UPKEEP_INTERVAL_MS, () => manager.retrySockets());

  if (options.demo && sockets.port !== 0) await ingest.demo.start(sockets.port, options.demoDrones, log);
  ingest.report();

  return {
    endpoints: { udpPort },
    async stop() {
      await manager.stop();
      await dmx.stop();
      await skybrush.stop();
      await output.stop();
      await ingest.stop();
    },
  };
};
