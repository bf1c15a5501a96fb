// The settings that state owns, as the API takes them and as they are stored.
import { z } from "zod";
import { HEIGHT_REFERENCES, LOCAL_AXES } from "../limits/api-enums.ts";
import { HEARTBEAT_TIMEOUT_RANGE_S } from "../limits/service-defaults.ts";
import { coordinateCm, idRanges, numberFrom, oneOf, onOrOff } from "./field-schemas.ts";
import { healthThresholds } from "./health-schemas.ts";

export const stageSettings = z.strictObject({
  heartbeatTimeoutS: numberFrom(HEARTBEAT_TIMEOUT_RANGE_S.min, HEARTBEAT_TIMEOUT_RANGE_S.max),
  smoothing: numberFrom(0, 1).describe("For stations that have not chosen their own"),
  localOriginCm: z
    .strictObject({ x: coordinateCm, y: coordinateCm, z: coordinateCm }, { error: 'Give it like {"x":0,"y":0,"z":0}' })
    .describe("Where the origin of local coordinates lies on stage. It never shifts GPS positions"),
  localAxes: oneOf(LOCAL_AXES).describe("What an LDLink sender's x, y and z are"),
  heightReference: oneOf(HEIGHT_REFERENCES).describe(
    "Real aircraft are drawn by their height above home, or above the sea; auto takes home if that is on the stage's ground",
  ),
  expectedIds: idRanges.describe("The drones of the roll call, like 0-9999; empty for none"),
  flightRecorder: onOrOff.describe("Every flight of real aircraft records itself"),
  health: healthThresholds.describe("What aircraft are judged by. A change may give only some"),
});
export type StageSettings = z.infer<typeof stageSettings>;

export const stageSettingsChange = stageSettings.extend({ health: healthThresholds.partial() }).partial();
