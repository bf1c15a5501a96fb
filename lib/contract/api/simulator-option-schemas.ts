import { z } from "zod";
import { FAILURES } from "../limits/simulation-conditions.ts";
import { oneOf } from "./field-schemas.ts";
import { conditionsChange } from "./simulator-schemas.ts";

export const SIMULATOR_BACKEND = "simulator";

/** The `options` of a binding to the simulator. Conditions among them hold for its drones alone. */
export const simulatorOptions = conditionsChange.extend({
  failure: oneOf(FAILURES).optional(),
  /** Its drones start from the plan, wherever they were. The binding lasts only as long as the sequencer's rehearsal. */
  rehearsal: z.object({ showId: z.string() }).optional(),
});
export type SimulatorOptions = z.infer<typeof simulatorOptions>;

/** The show that a binding rehearses, if it does. */
export function rehearsedShowOf({ backend, options }: { backend: string; options?: unknown }): string | undefined {
  return backend === SIMULATOR_BACKEND ? simulatorOptions.safeParse(options).data?.rehearsal?.showId : undefined;
}
