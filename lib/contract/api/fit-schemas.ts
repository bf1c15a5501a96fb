// The JSON of fitting a show to the fleet.

import { z } from "zod";
import { warningSchemas } from "./message-schemas.ts";
import { placement } from "./show-schemas.ts";

const CHOICE_ERROR = "Give the choice of one of the candidates, as it was listed";

export const fitRequest = z.strictObject({
  choice: z
    .string({ error: CHOICE_ERROR })
    .regex(/^-?\d{1,9}(\.\d{1,9})?(,-?\d{1,9}(\.\d{1,9})?){2}$/, CHOICE_ERROR)
    .optional()
    .describe("Of a candidate, or of a dry run. It is refused if the fleet no longer fits there"),
});

export const fleetFit = z.object({
  placement,
  residualM: z.number().describe("The root mean square distance over the ground from aircraft to their slots"),
  unmatchedSlots: z.array(z.int()),
  unmatchedIds: z.array(z.int()).describe("Aircraft that are spare, misplaced, lost or without a position"),
  matched: z.int(),
  decidedBy: z.enum(["positions", "headings", "choice"]),
  choice: z.string().describe("Asks for this same fit: the bearing, and the grid's centre in metres north and east"),
  ...warningSchemas(),
});
export type FleetFit = z.infer<typeof fleetFit>;
