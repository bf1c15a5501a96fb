import { type RunService, runService } from "#runtime/service/run-service.ts";
import { followPredecessors } from "./checkpoints/predecessors.ts";
import { start } from "./main.ts";

export const run: RunService = (options) => runService("sequencer", start, options, followPredecessors);
