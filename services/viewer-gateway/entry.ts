import { type RunService, runService } from "#runtime/service/run-service.ts";
import { start } from "./main.ts";

export const run: RunService = (options) => runService("viewer-gateway", start, options);
