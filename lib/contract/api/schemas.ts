// What an entry of the endpoint table can build its schemas from. Only the gateway loads it.
import { array, int, literal, object, strictObject, string } from "zod";

export { MAX_DRONES } from "#core/drones/columns.ts";
export { DRONE_STATUSES } from "../limits/api-enums.ts";
export { SHOW_LIMITS } from "../limits/show-limits.ts";
export * from "./access-schemas.ts";
export * from "./attached-log-schemas.ts";
export * from "./binding-schemas.ts";
export * from "./camera-schemas.ts";
export * from "./check-schemas.ts";
export * from "./config-schemas.ts";
export * from "./dmx-schemas.ts";
export * from "./dmx-take-schemas.ts";
export * from "./drop-zone-schemas.ts";
export * from "./editing-schemas.ts";
export * from "./event-schemas.ts";
export * from "./fence-file-schemas.ts";
export * from "./field-schemas.ts";
export * from "./fit-schemas.ts";
export * from "./flight-path-schemas.ts";
export * from "./geo-schemas.ts";
export * from "./import-schemas.ts";
export * from "./limit-schemas.ts";
export * from "./logbook-schemas.ts";
export * from "./map-schemas.ts";
export * from "./message-schemas.ts";
export * from "./outline-schemas.ts";
export * from "./path-schemas.ts";
export * from "./permit-schemas.ts";
export * from "./programme-schemas.ts";
export * from "./pyro-schemas.ts";
export * from "./readiness-schemas.ts";
export * from "./review-schemas.ts";
export * from "./rig-schemas.ts";
export * from "./safety-schemas.ts";
export * from "./show-control-schemas.ts";
export * from "./show-schemas.ts";
export * from "./simulator-schemas.ts";
export * from "./site-schemas.ts";
export * from "./station-schemas.ts";
export * from "./status-schemas.ts";
export * from "./swarm-schemas.ts";
export * from "./terrain-schemas.ts";
export * from "./venue-schemas.ts";
export * from "./version-schemas.ts";

/** Not all of zod, or the bundle would hold its sixty translations. */
export const z = { array, int, literal, object, strictObject, string };
