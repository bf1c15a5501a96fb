import { type RunService, runService } from "#runtime/service/run-service.ts";
import { start } from "./main.ts";
import { followDrones } from "./standby.ts";

export const run: RunService = (options) => runService("state", start, options, followDrones);
