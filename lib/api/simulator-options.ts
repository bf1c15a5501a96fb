import { z } from "zod";
import { FAILURES } from "../simulation/conditions.ts";
import { oneOf } from "./fields.ts";
import { conditionsChange } from "./simulator-schemas.ts";

export const SIMULATOR_BACKEND = "simulator";

/** The `options` of a binding to the simulator. Conditions among them hold for its drones alone. */
export const simulatorOptions = conditionsChange.extend({
  failure: oneOf(FAILURES).optional(),
  /** Its drones start from the plan, wherever they were. The gateway finds a rehearsal by this. */
  rehearsal: z.strictObject({ showId: z.string(), recordingName: z.string().optional() }).optional(),
});
export type SimulatorOptions = z.infer<typeof simulatorOptions>;
