// Whether the fleet may fly, and what the crew has recorded about that.

import { z } from "zod";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { SEVERITIES, VERDICTS } from "../limits/api-enums.ts";
import { CREW_LIMITS, READINESS_VERDICTS } from "../limits/readiness-limits.ts";
import { droneId, integerFrom, numberFrom, oneOf } from "./field-schemas.ts";
import { showApproval } from "./version-schemas.ts";

const ids = z.array(z.int());
const count = integerFrom(0, MAX_DRONES);
const TEXT_REMEDY = { error: `Give a text of 1 to ${CREW_LIMITS.textLength} characters` };
export const crewText = z.string(TEXT_REMEDY).trim().min(1, TEXT_REMEDY).max(CREW_LIMITS.textLength, TEXT_REMEDY);

export const slotTolerances = z.strictObject({
  slotDistanceM: numberFrom(0.05, 100).describe("How far from its take-off point an aircraft may stand, level"),
  slotHeadingDeg: numberFrom(1, 180).describe("How far it may be turned from the show's heading"),
});
export type SlotTolerances = z.infer<typeof slotTolerances>;
export const slotTolerancesChange = slotTolerances.partial();

export const newChecklistItem = z.strictObject({ text: crewText });
export const checklistItemChange = z.strictObject({
  text: crewText.optional().describe("Another text takes the tick away"),
  index: integerFrom(0, CREW_LIMITS.items - 1)
    .optional()
    .describe("Its new place, from 0"),
});

export const overrideRequest = z.strictObject({
  code: z.string({ error: "Give the code of a reason" }).min(1).max(CREW_LIMITS.textLength),
  droneIds: z.array(droneId).min(1, { error: "Name at least one drone" }).max(MAX_DRONES),
  note: crewText.describe("Why they may fly all the same"),
});
export type OverrideRequest = z.infer<typeof overrideRequest>;

export const signOffRequest = z.strictObject({
  verdict: oneOf(READINESS_VERDICTS),
  counts: z.strictObject({ ready: count, notReady: count, unknown: count }),
});
export type SignOffRequest = z.infer<typeof signOffRequest>;

export const signature = z.object({ name: z.string(), time: z.iso.datetime() });
export type Signature = z.infer<typeof signature>;

export const checklistItem = z.object({ id: z.string(), text: z.string(), ticked: signature.nullable() });
export type ChecklistItem = z.infer<typeof checklistItem>;

export const reasonOverride = z.object({
  id: z.string(),
  code: z.string(),
  droneIds: ids,
  coveredIds: ids.describe("Those that have the reason now, and would not be ready for it"),
  note: z.string(),
  by: signature,
});
export type ReasonOverride = z.infer<typeof reasonOverride>;

export const signOff = z.object({
  ...signOffRequest.shape,
  showName: z.string().nullable(),
  by: signature,
  outdated: z.enum(["worsened", "showChanged"]).nullable().describe("Why it does not hold now"),
});
export type SignOff = z.infer<typeof signOff>;

const reason = z.object({
  code: z.string(),
  severity: z.enum(SEVERITIES.all).describe("`info` is for what is not known"),
  params: z.record(z.string(), z.string()).describe("The values that `detail` names"),
  detail: z.string(),
  droneIds: ids.describe("Ascending. Empty if it is about the show or the stage"),
  canOverride: z.boolean(),
});
export type ReadinessReason = z.infer<typeof reason>;

const group = z.object({
  readyIds: ids,
  notReadyIds: ids.describe("With a warning or a fault"),
  unknownIds: ids,
  reasons: z.array(reason).describe("The worst first, without what is overridden"),
});
export type ReadinessGroup = z.infer<typeof group>;

export const readinessShow = z.object({
  id: z.string(),
  name: z.string(),
  slotCount: z.int(),
  verdict: z.enum([...VERDICTS, "checking", "unchecked", "breaksSiteFence"]),
  version: z.int().nullable().default(null).describe("The loaded one; null for a recording"),
  approval: showApproval.nullable().default(null).describe("Null if none of its versions is approved"),
});
export type ReadinessShow = z.infer<typeof readinessShow>;

export const readiness = z.object({
  tag: z.string().describe("Changes whenever anything else here does"),
  ...signOffRequest.shape,
  ...group.shape,
  overriddenIds: ids.describe("Those of `readyIds` that are ready only by an override"),
  absentIds: ids.describe("Their empty slots are overridden: the show flies without them. They are not counted"),
  spares: group.describe("Drones that no slot of the compared show uses. They do not decide the verdict"),
  notChecked: z.array(reason).describe("Checks that do not apply now. They do not decide the verdict"),
  show: readinessShow.nullable().describe("The one that is compared with the fleet"),
  tolerances: slotTolerances,
  checklist: z.array(checklistItem),
  overrides: z.array(reasonOverride),
  signOff: signOff.nullable(),
});
export type Readiness = z.infer<typeof readiness>;
