import { z } from "zod";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { encodingOption, numberFrom } from "./field-schemas.ts";
import { codedMessage } from "./message-schemas.ts";
import { slot } from "./safety-schemas.ts";

/** Room for the largest fleet, as indented JSON or as a CSV with further columns. */
export const SLOT_TABLE_LIMIT_BYTES = 8 * 2 ** 20;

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
