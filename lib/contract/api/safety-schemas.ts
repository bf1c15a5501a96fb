// The JSON of live safety, and of plan against actual.

import { z } from "zod";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { LIVE_KINDS } from "../limits/safety-limits.ts";
import { droneId, encodingOption, numberFrom } from "./field-schemas.ts";
import { limitsInForce } from "./limit-schemas.ts";
import { codedMessage, warningSchemas } from "./message-schemas.ts";

/** Room for the largest fleet, as indented JSON or as a CSV with further columns. */
export const SLOT_TABLE_LIMIT_BYTES = 8 * 2 ** 20;

export const violation = z.object({
  kind: z.enum(LIVE_KINDS),
  droneIds: z.array(z.int()),
  droneCount: z.int(),
  value: z.number().describe("The worst so far"),
  limit: z.number(),
  isHidden: z.boolean().describe("It concerns real aircraft that a backend hides"),
  fenceName: z.string().optional().describe("Of a fence: its name, or else its number"),
});
export type Violation = z.infer<typeof violation>;

export const liveSafety = z.object({
  limits: limitsInForce.describe("Those in force: the live limits, or a compared show's with the live fences as well"),
  limitsShowId: z.string().nullable().describe("The show whose limits are in force; null while the live limits are"),
  checkedDrones: z.int(),
  uncheckedDrones: z.int().describe("Those that have lately gone unchecked. Problems name them, and say why"),
  coveredDrones: z
    .int()
    .describe("Live drones that a backend hides, and that are not checked since they are no real aircraft"),
  closestM: z.number().nullable().describe("The closest pair that is not exempt; null if none is near"),
  violations: z.array(violation).describe("The worst of those that stand"),
  totalViolations: z.int(),
  offenderIds: z.array(z.int()),
  isSkipping: z.boolean().describe("It cannot keep up, and checks only some frames"),
});
export type LiveSafety = z.infer<typeof liveSafety>;

/** How many drones a comparison lists by default. */
export const LISTED_DEVIATIONS = 1000;

export const comparison = z.object({
  showId: z.string().nullable().describe("Null while nothing is compared"),
  timeS: z.number(),
  maxDeviationM: z.number(),
  compared: z.int(),
  overCount: z.int(),
  meanDeviationM: z.number().nullable(),
  drones: z.array(z.object({ id: z.int(), deviationM: z.number() })).describe("The worst first"),
  missingIds: z.array(z.int()).describe("Planned, and not there"),
  unplannedIds: z.array(z.int()),
});
export type Comparison = z.infer<typeof comparison>;

export const comparisonSettings = z.strictObject({ maxDeviationM: numberFrom(0.01, 10_000) });
export type ComparisonSettings = z.infer<typeof comparisonSettings>;

export const slot = z.strictObject({ slot: droneId.describe("The drone's id in the show"), aircraftId: droneId });
export type Slot = z.infer<typeof slot>;

export const slotTable = z.object({
  slots: z.array(slot).describe("By slot. One that is not listed is flown by its own id, unless that is taken"),
  ...warningSchemas(),
});
export type SlotTable = z.infer<typeof slotTable>;

export const slotsChange = z.strictObject({
  slots: z.array(slot, { error: 'Give a list of {"slot":…,"aircraftId":…}' }).max(MAX_DRONES),
  warnings: z.array(z.string()).optional().describe("Ignored, so that an answer can be sent back"),
  notes: z.array(codedMessage).optional().describe("Ignored too"),
});

export const nearestRequest = z.strictObject({
  maxDistanceM: numberFrom(0.1, 100).default(5).describe("How far over the ground a drone may be from its slot"),
});

export const slotFileOptions = z.object({ encoding: encodingOption });
export type SlotFileOptions = z.infer<typeof slotFileOptions>;
