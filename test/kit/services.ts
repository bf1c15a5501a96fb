import { rm } from "node:fs/promises";
import { Api } from "#client/index.ts";
import type { ServiceName } from "#contract/limits/service-defaults.ts";
import { startNats } from "./nats.ts";
import { swarmstage } from "./program.ts";
import { localFlags, scratchFolder, type TestStage, untilReady } from "./stage.ts";
import { until } from "./until.ts";

/** Starts NATS and only these services, each with `swarmstage service`. A gateway, state and ingest must be among them. */
export async function startServices(
  names: readonly ServiceName[],
): Promise<Pick<TestStage, "url" | "udpPort" | "api" | "stop">> {
  const [dataDir, nats] = await Promise.all([scratchFolder(), startNats()]);
  const programs = names.map((name) => swarmstage(["service", name, ...localFlags(dataDir), "--nats", nats.url]));
  const stop = async (): Promise<void> => {
    await Promise.all(programs.map((program) => program.stop()));
    await nats.stop();
    await rm(dataDir, { recursive: true, force: true });
  };
  try {
    const [, url] = await programs[names.indexOf("viewer-gateway")].printed(/Open (http\S+\d)\./);
    await untilReady(url);
    const api = new Api(url);
    await until("every service", async () => {
      const { services } = await api.getServices();
      return services.filter(({ ready }) => ready).length === names.length;
    });
    return { url, udpPort: (await api.getConfig()).udpPort, api, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
