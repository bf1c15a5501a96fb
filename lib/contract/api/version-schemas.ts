// The JSON of a show's versions: the files that its flight has come from. `revision` counts edits, and is not one of them.

import { z } from "zod";
import { checkResult } from "./check-schemas.ts";
import { warningSchemas } from "./message-schemas.ts";
import { showSummary } from "./show-schemas.ts";

const ids = z.array(z.int());
const verdict = checkResult.shape.verdict.nullable().describe("Null if it could not be checked");

export const versionText = z
  .string()
  .regex(/^[1-9]\d{0,8}$/, "Give a whole number from 1")
  .transform(Number);

export const versionChanges = z.object({
  fromVersion: z.int().describe("What was loaded before, with its edits"),
  addedIds: ids,
  removedIds: ids,
  pathChangedIds: ids.describe("Their keys of position or attitude differ"),
  colorChangedIds: ids.describe("Their LED keys differ"),
  takeOffMovedIds: ids.describe("They begin more than 1 cm from where they did"),
  farthestTakeOffMoveM: z.number(),
  durationS: z.object({ before: z.number(), after: z.number() }),
  verdict: z.object({ before: verdict, after: verdict }),
  ...warningSchemas("What the file brought that was not taken over, and what no longer fits"),
});
export type VersionChanges = z.infer<typeof versionChanges>;

export const changedShow = showSummary.extend({ version: z.int(), changes: versionChanges });
export type ChangedShow = z.infer<typeof changedShow>;

export const showApproval = z.object({
  version: z.int(),
  name: z.string().describe("Who approved it"),
  time: z.string().describe("ISO 8601"),
  status: z
    .enum(["current", "otherVersion", "edited", "moved"])
    .describe("`current` only if that version is loaded, with the flight and the placement that were approved"),
});
export type ShowApproval = z.infer<typeof showApproval>;

const showVersion = z.object({
  version: z.int().describe("From 1, and never used twice"),
  filename: z.string().nullable(),
  addedAt: z.string().describe("ISO 8601"),
  addedBy: z.string().nullable(),
  isLoaded: z.boolean(),
  isEdited: z.boolean().describe("Its flight was edited after it was added"),
  droneCount: z.int(),
  durationS: z.number(),
  sizeBytes: z.number(),
  changes: versionChanges.nullable().describe("What changed when it was added. Null for the first"),
});
export type ShowVersion = z.infer<typeof showVersion>;

export const showVersions = z.object({
  revisions: z.array(showVersion).describe("The newest first"),
  approval: showApproval.nullable(),
});
export type ShowVersions = z.infer<typeof showVersions>;
