// The JSON of tokens, the hold, the lock and the audit log.

import { z } from "zod";
import { ROLES } from "../limits/api-enums.ts";
import { idRanges, oneOf, onOrOff } from "./field-schemas.ts";
import { codedMessage } from "./message-schemas.ts";
import { name } from "./show-schemas.ts";

export type Role = (typeof ROLES.all)[number];

export const tokenRequest = z.strictObject({
  name,
  role: oneOf(ROLES.all),
  droneIds: idRanges.optional().describe("The only drones that it may bind, like 1,5-9"),
});
export type TokenRequest = z.infer<typeof tokenRequest>;

const person = {
  id: z.string(),
  name: z.string(),
  role: z.enum(ROLES.all),
  droneIds: z.string().nullable().describe("Null means all"),
};

export const tokenInfo = z.object({
  ...person,
  role: z.enum(ROLES.orUnknown),
  createdAt: z.string().describe("ISO 8601"),
});
export type TokenInfo = z.infer<typeof tokenInfo>;

export const createdToken = tokenInfo.extend({ token: z.string().describe("Shown only this once") });
export type CreatedToken = z.infer<typeof createdToken>;

export const session = z.object({
  ...person,
  requiresAuth: z.boolean(),
  addresses: z.array(z.string()).describe("Where other machines can reach this gateway, for a share link"),
});
export type Session = z.infer<typeof session>;

const claim = z.object({ actorId: z.string(), name: z.string(), since: z.string().describe("ISO 8601") });
export type Claim = z.infer<typeof claim>;

export const command = z.object({
  hold: claim.nullable().describe("Who holds the transport"),
  askers: z.array(claim),
  lock: claim.nullable().describe("Who locked the show"),
});
export type Command = z.infer<typeof command>;

export const holdRequest = z.strictObject({ force: onOrOff.optional().describe("An admin takes it from its holder") });

/** How many entries of the audit log come at a time. */
export const AUDIT_PAGE = { usual: 200, longest: 1000 } as const;

export const auditEntry = z.object({
  number: z.int(),
  time: z.string().describe("ISO 8601"),
  actor: z.string(),
  sentence: z.string().describe("Who did what, in English"),
  code: z.string().describe("What was done, like revokeToken"),
  params: z.record(z.string(), z.string()).describe("The names of what it concerned, as they were then"),
  action: z.string().describe("Like POST /transport/play"),
  detail: z.string(),
  note: codedMessage.optional().describe("The sentence at the end of `detail`, such as a refusal, with its code"),
  status: z.int().describe("The HTTP status of the answer"),
  via: z.string().describe("http, osc or control"),
  address: z.string(),
});
export type AuditEntry = z.infer<typeof auditEntry>;
