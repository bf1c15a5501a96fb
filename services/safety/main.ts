import type { StartService } from "../../lib/service/service.ts";
import { lockFolder } from "../../lib/storage/folder-lock.ts";
import { serveComparison } from "./comparison/serve-comparison.ts";
import { serveLiveChecks } from "./live/serve-live-checks.ts";
import { lowerPriority } from "./priority.ts";

export const start: StartService = async (context) => {
  await lockFolder(context.data.path);
  const stop = await serveLiveChecks(context);
  await serveComparison(context);
  lowerPriority(context.log);
  return { stop };
};
