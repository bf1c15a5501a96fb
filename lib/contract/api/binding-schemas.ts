import { z } from "zod";
import { BINDING_STATUSES } from "../limits/api-enums.ts";
import { onOrOff } from "./field-schemas.ts";
import { codedMessage } from "./message-schemas.ts";

export const backend = z.object({ name: z.string(), fixedStepS: z.number() });
export type Backend = z.infer<typeof backend>;

export const bindRequest = z.strictObject({
  backend: z.string({ error: "Give a name from GET /backends" }).max(100, "Give a name from GET /backends"),
  droneIds: z.array(z.number({ error: "Give a drone's id" }), { error: "Give a list of ids" }).min(1, "List a drone"),
  overrideAircraft: onOrOff.optional().describe("Real aircraft may be hidden"),
  options: z.record(z.string(), z.unknown(), { error: "Give an object" }).optional().describe("For the backend"),
});
export type BindRequest = z.infer<typeof bindRequest>;

export const binding = z.object({
  id: z.string(),
  backend: z.string(),
  droneIds: z.array(z.int()),
  status: z.enum(BINDING_STATUSES.orUnknown),
  error: z.string().nullable().describe("Why it last failed"),
  errorNote: codedMessage.optional().describe("The same, with its code"),
  overrideAircraft: z.boolean(),
  maker: z.object({ id: z.string(), name: z.string() }).optional().describe("Who may release it, besides admins"),
});
export type Binding = z.infer<typeof binding>;
