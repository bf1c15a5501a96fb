// Each aircraft across its flights, and whether it is grounded.
import { z } from "zod";
import { droneId } from "./field-schemas.ts";
import { codedMessage } from "./message-schemas.ts";
import { crewText, signature } from "./readiness-schemas.ts";

const known = z.number().nullable();
const aircraftName = z.string().min(1).max(1000);

export const groundingRequest = z.strictObject({
  note: crewText.describe("Why it may not fly"),
  name: aircraftName.nullish().describe("By default, that of the aircraft that is heard with this id"),
});
export const releaseQuery = z.object({ name: aircraftName.optional() });

const grounding = z.object({ id: droneId, name: z.string().nullable(), note: z.string(), by: signature });
export type Grounding = z.infer<typeof grounding>;
export const groundings = z.object({ groundings: z.array(grounding) });
export type Groundings = z.infer<typeof groundings>;

const figures = z.object({
  flightTimeS: z.number(),
  drainPercentPerMin: known,
  drainVPerMin: known,
  worstDeviationM: known,
  meanDeviationM: known,
  dropouts: z.int().nullable(),
  faults: z.int().nullable().describe("Each fault or warning counts once in a flight"),
  faultCodes: z.array(z.string()),
});
export type LogbookFigures = z.infer<typeof figures>;

const aircraft = z.object({
  key: z.string().describe("Tells it from others that have had its id"),
  id: z.int().describe("That of its latest flight"),
  name: z.string().nullable(),
  isSimulated: z.boolean(),
  flights: z.int(),
  ...figures.shape,
  lastFlownAt: z.iso.datetime().nullable(),
  outliers: z.array(codedMessage).describe("How it differs from the fleet, the worst first"),
  isGrounded: z.boolean().nullable().describe("Null while the groundings cannot be read"),
  grounding: grounding.nullable(),
});
export type LogbookAircraft = z.infer<typeof aircraft>;

export const logbook = z.object({
  aircraft: z.array(aircraft).describe("The outliers first"),
  isComplete: z.boolean().describe("False if `notes` says that something is missing"),
  notes: z.array(codedMessage),
});
export type Logbook = z.infer<typeof logbook>;

export const logbookFlightsQuery = z.object({ key: z.string({ error: "Give an aircraft's key from the logbook" }) });

const flight = z.object({
  takeOffAt: z.iso.datetime().nullable(),
  isWhole: z.boolean().describe("Both its take-off and its landing were recorded"),
  ...figures.shape,
  recordings: z
    .array(z.object({ id: z.string(), droneId: z.int(), takeOffS: z.number() }))
    .describe("Those that hold it and still exist, the fullest first"),
});
export type LogbookFlight = z.infer<typeof flight>;

export const logbookFlights = logbook.omit({ aircraft: true }).extend({
  flights: z.array(flight).describe("The latest first"),
});
export type LogbookFlights = z.infer<typeof logbookFlights>;
