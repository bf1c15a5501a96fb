import { lowerPriority } from "#runtime/service/priority.ts";
import type { StartService } from "#runtime/service/service.ts";
import { serveComparison } from "./comparison/serve-comparison.ts";
import { serveLiveChecks } from "./live/serve-live-checks.ts";

export const start: StartService = async (context) => {
  const stop = await serveLiveChecks(context);
  await serveComparison(context);
  if (!lowerPriority("liveChecks")) context.log.debug("Safety cannot lower its priority, and runs at the usual one.");
  return { stop };
};
