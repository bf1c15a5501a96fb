// The JSON of the simulator and of rehearsals.
import { z } from "zod";
import { AIRFRAME_NAMES, CONDITION_RANGES, type Conditions, FAILURES } from "../limits/simulation-conditions.ts";
import { droneId, integerFrom, numberFrom, oneOf, onOrOff } from "./field-schemas.ts";
import { override, showTimeS } from "./show-schemas.ts";

export const SIMULATOR_BACKEND = "simulator";

export const conditions = z.strictObject({
  airframe: oneOf(AIRFRAME_NAMES),
  windMps: numberFrom(...CONDITION_RANGES.windMps).describe("At 10 m above the ground"),
  windFromDeg: numberFrom(...CONDITION_RANGES.windFromDeg).describe("Where it comes from, clockwise from north"),
  gustMps: numberFrom(...CONDITION_RANGES.gustMps).describe("The most that gusts add"),
  gpsNoiseM: numberFrom(...CONDITION_RANGES.gpsNoiseM).describe("One standard deviation"),
  seed: integerFrom(...CONDITION_RANGES.seed),
}) satisfies z.ZodType<Conditions>;

export const conditionsChange = conditions.partial();
export type ConditionsChange = z.infer<typeof conditionsChange>;

export const failureOrder = z.strictObject({
  failure: oneOf(FAILURES),
  droneIds: z.array(droneId, { error: "Give a list of ids" }).min(1, "Give at least one id"),
  timeS: showTimeS.optional().describe("A show time; now, unless given"),
});
export type FailureOrder = z.infer<typeof failureOrder>;

export const simulator = z.object({
  conditions,
  fixedStepS: z.number(),
  drones: z.object({ flying: z.int(), failing: z.int(), down: z.int() }),
  failures: z.array(failureOrder.extend({ id: z.string(), hasHappened: z.boolean() })),
  isBehind: z.boolean().describe("It cannot keep up with the clock"),
});
export type Simulator = z.infer<typeof simulator>;

export const rehearsalRequest = z.strictObject({
  showId: z.string({ error: "Give a show's id" }).min(1),
  conditions: conditionsChange.optional().describe("Laid over the simulator's own"),
  record: onOrOff.optional(),
  ...override,
});
export type RehearsalRequest = z.infer<typeof rehearsalRequest>;

export const rehearsal = z.object({
  showId: z.string().nullable().describe("Null while there is none"),
  bindingId: z.string().nullable(),
  recordingId: z.string().nullable(),
});
export type Rehearsal = z.infer<typeof rehearsal>;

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
