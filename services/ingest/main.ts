import { DEFAULTS } from "../../lib/service/options.ts";
import type { StartService } from "../../lib/service/service.ts";
import { nowMs } from "../../lib/time/clock.ts";
import { EndDemoSchema, StageStatusSchema } from "../../proto/index.ts";
import { startDemoFeed } from "./demo-feed.ts";
import { Ingest, TICK_MS } from "./ingest.ts";
import { exportMetrics } from "./ingest-metrics.ts";
import { kernelDropsReader } from "./kernel-drops.ts";
import { raisePriority } from "./priority.ts";
import { listenUdp } from "./udp-listener.ts";

const KERNEL_DROPS_INTERVAL_MS = 1000;

export const start: StartService = async (context) => {
  const { options, bus, log, metrics, peers, every } = context;
  raisePriority(log);
  const socket = await listenUdp(options.udpBind ?? DEFAULTS.udpBind, options.udpPort ?? DEFAULTS.udpPort, (error) =>
    log.debug({ err: error }, "The UDP socket reported an error, and carries on."),
  );
  const ingest = new Ingest(context, socket, nowMs);
  exportMetrics(metrics, ingest.receiver, ingest.socketHealth);

  bus.subscribe(StageStatusSchema, (status) => {
    ingest.connectedDrones = status.connectedDrones;
  });
  bus.subscribe(EndDemoSchema, () => ingest.demo.end());
  bus.onConnect(() => ingest.report());
  peers.onNewcomer(() => ingest.report());
  every(TICK_MS, () => ingest.tick());

  const readKernelDrops = await kernelDropsReader(socket.address, socket.port);
  const updateKernelDrops = async (): Promise<void> => {
    ingest.socketHealth.kernelDrops = (await readKernelDrops()) ?? ingest.socketHealth.kernelDrops;
  };
  await updateKernelDrops();
  every(KERNEL_DROPS_INTERVAL_MS, updateKernelDrops);

  if (options.demo) {
    const onError = (error: unknown): void => {
      log.error({ err: error }, "The demo has failed. Real senders are still received.");
      ingest.demo.end();
    };
    await startDemoFeed({ host: ingest.demo.host, port: socket.port, drones: options.demoDrones, onError }).then(
      (feed) => ingest.demo.run(feed),
      onError,
    );
  }
  ingest.report();

  return { endpoints: { udpPort: socket.port }, stop: () => ingest.stop() };
};
