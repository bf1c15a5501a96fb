// The JSON of a show's drop zone.

import { z } from "zod";
import { limitsInForce } from "./limit-schemas.ts";
import { warningSchemas, withNotes } from "./message-schemas.ts";
import { conditions } from "./simulator-schemas.ts";
import { positionCm } from "./swarm-schemas.ts";

const dropBreach = z.object({
  fence: z.int().describe("Its place in the show's fences"),
  kind: z.enum(["keepIn", "keepOut"]),
  name: z.string(),
  depthM: z.number().describe("How far on the wrong side the worst landing is"),
  droneId: z.int(),
  timeS: z.number().describe("When that drone would fail"),
  positionCm: positionCm.describe("Where it would land"),
  droneCount: z.int().describe("How many drones could land on the wrong side"),
});
export type DropBreach = z.infer<typeof dropBreach>;

export const dropZone = z
  .object({
    conditions,
    passed: z.boolean().describe("No landing breaks a fence. Advice, not a certification"),
    areaM2: z.number(),
    farthestDriftM: z.number().describe("Over the ground, from where a drone fails to where it lands"),
    breaches: z.array(dropBreach).describe("The worst for each fence"),
    grid: z.object({
      cornerCm: z.object({ x: z.number(), y: z.number() }).describe("The south-west corner"),
      cellCm: z.number(),
      rows: z.int().describe("From south to north"),
      columns: z.int().describe("From west to east"),
      cells: z
        .string()
        .describe("Base64, a byte a cell, row by row: 0 clear, 1 a drone could land here, 2 and break a fence"),
    }),
    ...warningSchemas(),
  })
  .overwrite(withNotes);
export type DropZone = z.infer<typeof dropZone>;

export const foundDropZone = z.object({
  zone: dropZone,
  revision: z.int().describe("Of the show, when the zone was found"),
  fences: limitsInForce.shape.fences.describe("Of the show, when the zone was found"),
  shiftCm: z.array(z.number()).length(3).optional().describe("Where the show's origin was on the stage then: x, y, z"),
});
export type FoundDropZone = z.infer<typeof foundDropZone>;

/** As it is stored with a show. Null conditions mean that it was taken out of the report. */
export const dropZoneSetting = z.object({ conditions: conditions.nullable(), found: foundDropZone.optional() });
export type DropZoneSetting = z.infer<typeof dropZoneSetting>;

export const storedDropZone = z.object({ found: foundDropZone.nullable().describe("Null if the show has none") });
export type StoredDropZone = z.infer<typeof storedDropZone>;
