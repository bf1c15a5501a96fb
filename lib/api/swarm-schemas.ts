// The JSON of the swarm's routes. These schemas are the OpenAPI document and the client's types alike.
import { z } from "zod";
import { DRONE_STATUSES } from "./words.ts";

export const positionCm = z
  .object({ x: z.number(), y: z.number(), z: z.number() })
  .describe("Stage frame, in centimetres: x north, y east, z up");
export type PositionCm = z.infer<typeof positionCm>;

export const attitudeDeg = z
  .object({ roll: z.number(), pitch: z.number(), yaw: z.number() })
  .describe("Roll and pitch in −180..180; yaw in 0..360, clockwise from north");

export const led = z.object({ r: z.int(), g: z.int(), b: z.int(), brightness: z.int() }).describe("Each 0–255");

export const drone = z.object({
  id: z.int(),
  status: z.enum(DRONE_STATUSES.all),
  owner: z.string().describe("Who drives it"),
  ageMs: z.number().describe("Time since anything was heard of it"),
  positionAgeMs: z.number().nullable().describe("Time since its position was sampled"),
  positionCm: positionCm.nullable(),
  attitudeDeg,
  led,
  gps: z
    .object({
      latitude: z.number(),
      longitude: z.number(),
      altitudeM: z.number(),
      relativeAltitudeM: z.number().nullable(),
    })
    .nullable()
    .describe("Null without a fix"),
});
export type Drone = z.infer<typeof drone>;

export const dronePage = z.object({ total: z.int().describe("Matches on all pages"), drones: z.array(drone) });
export type DronePage = z.infer<typeof dronePage>;
