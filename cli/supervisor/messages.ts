import type { ServiceName } from "#contract/limits/service-defaults.ts";
import type { Options } from "#runtime/service/options.ts";
import type { Endpoints } from "#runtime/service/service.ts";

/** From the supervisor to the thread or process that hosts a service. */
export type HostCommand = { type: "start"; name: ServiceName; options: Options } | { type: "stop" } | { type: "ping" };

/** From the host to the supervisor. */
export type HostEvent =
  | { type: "started"; endpoints: Endpoints }
  | { type: "refused"; reason: string }
  | { type: "steppedDown" }
  | { type: "pong" };
