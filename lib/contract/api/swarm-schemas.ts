// The JSON of the swarm's routes. These schemas are the OpenAPI document and the client's types alike.

import { z } from "zod";
import { DRONE_STATUSES } from "../limits/api-enums.ts";
import type { TelemetryField } from "../telemetry/fields.ts";
import { API_GROUPS, type TelemetryJson } from "../telemetry/json.ts";
import { TEXT_SEVERITIES } from "../telemetry/texts.ts";
import { health } from "./health-schemas.ts";

/** The members that the telemetry table adds to a drone. */
const telemetryShape = Object.fromEntries<z.ZodType>(
  Array.from(API_GROUPS, ([group, fields]) => {
    const shape = Object.fromEntries(fields.map((field) => [field.key, schemaOf(field)]));
    return [group, z.object(shape).nullable().describe("Null until it is reported")];
  }),
) as { [Group in keyof TelemetryJson]: z.ZodType<TelemetryJson[Group], TelemetryJson[Group]> };

function schemaOf(field: TelemetryField): z.ZodType {
  const schema = field.isRequired ? knownSchemaOf(field) : knownSchemaOf(field).nullable();
  return field.unit ? schema.describe(`In ${field.unit}`) : schema;
}

function knownSchemaOf({ type, values, members }: TelemetryField): z.ZodType {
  if (members) return z.array(z.enum(members));
  if (!values) return type === Float32Array ? z.number() : z.int();
  return values[0] === false ? z.boolean() : z.enum([...new Set([...values.map(String), "unknown"])]);
}

export const positionCm = z
  .object({ x: z.number(), y: z.number(), z: z.number() })
  .describe("Stage frame, in centimetres: x north, y east, z up");
export type PositionCm = z.infer<typeof positionCm>;

export const attitudeDeg = z
  .object({ roll: z.number(), pitch: z.number(), yaw: z.number() })
  .describe("Roll and pitch in −180..180; yaw in 0..360, clockwise from north");

export const led = z.object({ r: z.int(), g: z.int(), b: z.int(), brightness: z.int() }).describe("Each 0–255");

const angleDeg = z.number().nullable();

const reported = z
  .object({ attitudeDeg: z.object({ roll: angleDeg, pitch: angleDeg, yaw: angleDeg }), led: led.nullable() })
  .describe(
    "`attitudeDeg` and `led` are as the drone is drawn: level and white by default. Here, such a default is null",
  );

export const drone = z.object({
  id: z.int(),
  name: z.string().nullable().describe("Its id at its source, such as net-b:7. Null for MAVLink and LDLink"),
  status: z.enum(DRONE_STATUSES.orUnknown),
  owner: z.string().describe("Who drives it"),
  ageMs: z.number().describe("Time since anything was heard of it"),
  positionAgeMs: z.number().nullable().describe("Time since its position was sampled"),
  positionCm: positionCm.nullable(),
  attitudeDeg,
  led,
  reported,
  gps: z
    .object({
      latitude: z.number(),
      longitude: z.number(),
      altitudeM: z.number(),
      relativeAltitudeM: z.number().nullable(),
    })
    .nullable()
    .describe("Null without a fix"),
  isAircraft: z.boolean().describe("It reports MAVLink, or comes from a Skybrush Server or one of aircraftSenders"),
  health: health.nullable().describe("Null for a drone that reports none"),
  ...telemetryShape,
  errorCodes: z.array(z.int()).nullable().describe("Skybrush Server's codes that stand. Null for other sources"),
});
export type Drone = z.infer<typeof drone>;

const droneMessage = z.object({
  time: z.string().describe("When it arrived. ISO 8601"),
  severity: z.enum(TEXT_SEVERITIES),
  text: z.string().describe("The aircraft's own words. … stands for a part that was lost"),
});
export const droneMessages = z.object({ messages: z.array(droneMessage).describe("Oldest first") });
export type DroneMessage = z.infer<typeof droneMessage>;

export const dronePage = z.object({ total: z.int().describe("Matches on all pages"), drones: z.array(drone) });
export type DronePage = z.infer<typeof dronePage>;

export const anchor = z.object({
  latitude: z.number(),
  longitude: z.number(),
  altitudeM: z.number().describe("Above mean sea level"),
  isSet: z.boolean().describe("While it is false the other fields are 0, and the next fix sets them"),
});
export type Anchor = z.infer<typeof anchor>;

export const rollCall = z.object({
  expected: z.int(),
  present: z.int(),
  missingIds: z.array(z.int()).describe("Expected but lost, without a position, or never seen"),
  lostIds: z.array(z.int()).describe("Those of the missing that were here"),
  unexpectedIds: z.array(z.int()),
});
export type RollCall = z.infer<typeof rollCall>;
