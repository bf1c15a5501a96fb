// The messages that Foxglove's panels read. Its frames are right-handed: x is east, y north and z up.
import { FrameTransform, LocationFix, Log, PointCloud } from "@foxglove/schemas/jsonschema.js";
import { describeEvent } from "#contract/events/describe-event.ts";
import { TELEMETRY_FIELDS, type TelemetryField } from "#contract/telemetry/fields.ts";
import type { TextSeverity } from "#contract/telemetry/texts.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import type { StoredEvent } from "../event-log.ts";
import type { DroneReport, ExportedFrames, FrameDrone } from "./exported-frames.ts";

const STAGE = "stage";
const [ORIGIN, UNTURNED] = [
  { x: 0, y: 0, z: 0 },
  { x: 0, y: 0, z: 0, w: 1 },
];
/** Foxglove's `NumericType`. */
const [UINT8, UINT32, FLOAT32] = [1, 5, 7];
const POINT_BYTES = 20;
const POINT_FIELDS = [
  ...["x", "y", "z"].map((name, axis) => ({ name, offset: axis * 4, type: FLOAT32 })),
  ...["red", "green", "blue", "alpha"].map((name, channel) => ({ name, offset: 12 + channel, type: UINT8 })),
  { name: "id", offset: 16, type: UINT32 },
];
const GREY = [128, 128, 128, 255];
/** Foxglove's `LogLevel`. */
const LEVELS: Record<TextSeverity, number> = {
  emergency: 5,
  alert: 5,
  critical: 5,
  error: 4,
  warning: 3,
  notice: 2,
  info: 2,
  debug: 1,
};

/** Foxglove has no schema for telemetry, and plots the fields of any. */
const TELEMETRY_SCHEMA = {
  title: "swarmstage.Telemetry",
  type: "object",
  properties: {
    timestamp: Log.properties.timestamp,
    id: { type: "integer" },
    ...Object.fromEntries(["name", "health"].map((name) => [name, { type: "string" }])),
    ...Object.fromEntries(["northM", "eastM", "upM"].map((name) => [name, { type: "number" }])),
    ...Object.fromEntries(TELEMETRY_FIELDS.map((field) => [field.name, { type: jsonTypeOf(field) }])),
  },
};

export const SCHEMAS = {
  transform: FrameTransform,
  points: PointCloud,
  location: LocationFix,
  log: Log,
  telemetry: TELEMETRY_SCHEMA,
};

function jsonTypeOf({ values, members }: TelemetryField): string {
  if (values?.[0] === false) return "boolean";
  return values || members ? "string" : "number";
}

export function transformMessage(): object {
  return { parent_frame_id: "map", child_frame_id: STAGE, translation: ORIGIN, rotation: UNTURNED };
}

export function pointsMessage(frames: ExportedFrames, drones: readonly FrameDrone[]): object {
  const data = Buffer.alloc(drones.length * POINT_BYTES);
  for (const [row, { id, positionCm }] of drones.entries()) {
    const [at, color] = [row * POINT_BYTES, frames.colorOf(id) ?? GREY];
    data.writeFloatLE(positionCm[1] / CM_PER_M, at);
    data.writeFloatLE(positionCm[0] / CM_PER_M, at + 4);
    data.writeFloatLE(positionCm[2] / CM_PER_M, at + 8);
    for (let channel = 0; channel < 3; channel++)
      data[at + 12 + channel] = Math.round((color[channel] * color[3]) / 255);
    data[at + 15] = 255;
    data.writeUInt32LE(id, at + 16);
  }
  const pose = { position: ORIGIN, orientation: UNTURNED };
  return { frame_id: STAGE, pose, point_stride: POINT_BYTES, fields: POINT_FIELDS, data: data.toString("base64") };
}

export function locationMessage(id: number, { latitude, longitude, altitudeM }: GeoPoint): object {
  const unknownError = { position_covariance: [0, 0, 0, 0, 0, 0, 0, 0, 0], position_covariance_type: 0 };
  return { frame_id: `drone_${id}`, latitude, longitude, altitude: altitudeM, ...unknownError };
}

/** What is unknown is left out, so that a plot has no point for it. */
export function telemetryMessage(
  id: number,
  { name, health, telemetry }: DroneReport,
  positionCm?: Int32Array,
): object {
  const [northM, eastM, upM] = Array.from(positionCm ?? [], (cm) => cm / CM_PER_M);
  const message: Record<string, unknown> = { id, name, health: health?.state, northM, eastM, upM };
  for (const [row, value] of telemetry.entries()) if (value !== null) message[TELEMETRY_FIELDS[row].name] = value;
  return message;
}

export function logMessage(event: StoredEvent): object {
  const name = event.droneIds ? `drone ${event.droneIds}` : event.kind;
  return { level: LEVELS[event.severity], message: describeEvent(event, "en"), name, file: "", line: 0 };
}
