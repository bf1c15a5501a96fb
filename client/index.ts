export type { Config, ConfigChange, NetworkInterface } from "../lib/api/config-schemas.ts";
export type { Problem, ProblemDetails, ServiceInfo, Source, Stats } from "../lib/api/status-schemas.ts";
export type { Anchor, Drone, DronePage, PositionCm, RollCall } from "../lib/api/swarm-schemas.ts";
export { type Feed, type Frame, isStale, type Mode } from "../lib/stream/frame.ts";
export { Api, type DroneQuery } from "./api.ts";
export type { Roster, StageEvents, Status } from "./events.ts";
export { ApiError } from "./http.ts";
export { type ConnectOptions, connect, Stage } from "./stage.ts";
