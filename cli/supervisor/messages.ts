import type { Options, ServiceName } from "../../lib/service/options.ts";
import type { Endpoints } from "../../lib/service/service.ts";

/** From the supervisor to the thread or process that hosts a service. */
export type Order = { type: "start"; name: ServiceName; options: Options } | { type: "stop" };

/** And back. */
export type Report = { type: "started"; endpoints: Endpoints } | { type: "refused"; reason: string };
