import type { ServiceName } from "#contract/limits/service-defaults.ts";
import type { Options } from "#runtime/service/options.ts";
import type { RunningService } from "#runtime/service/run-service.ts";
import type { StartService } from "#runtime/service/service.ts";

/** Loaded on demand, so that each thread or process pays only for its own. */
const SERVICES: Record<ServiceName, () => Promise<{ start: StartService }>> = {
  control: () => import("../../services/control/main.ts"),
  ingest: () => import("../../services/ingest/main.ts"),
  safety: () => import("../../services/safety/main.ts"),
  sequencer: () => import("../../services/sequencer/main.ts"),
  simulator: () => import("../../services/simulator/main.ts"),
  state: () => import("../../services/state/main.ts"),
  "viewer-gateway": () => import("../../services/viewer-gateway/main.ts"),
};

/** Runs a service in this thread. */
export async function launch(name: ServiceName, options: Options): Promise<RunningService> {
  const [{ runService }, { start }] = await Promise.all([import("#runtime/service/run-service.ts"), SERVICES[name]()]);
  return runService(name, start, options);
}
