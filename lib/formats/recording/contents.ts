import { isDeepStrictEqual } from "node:util";
import type { Metadata } from "@mcap/core";
import { z } from "zod";
import { codedMessage } from "#contract/api/message-schemas.ts";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { codedWarnings } from "#contract/messages/warnings.ts";
import { type StoredOmission, storedOmission } from "#contract/unchecked/omissions.ts";
import { formatIdRanges, parseIdRanges } from "#core/drones/id-ranges.ts";
import { type Contents, RECORDING_FORMAT, UnreadableRecording } from "./format.ts";
import { migratedFields, migratedOmissions } from "./migration.ts";

export const CONTENTS_NAME = "swarmstage.recording";

const jsonText = z.string().transform((json): unknown => JSON.parse(json));
const stored = z.object({
  name: z.string(),
  createdAt: z.iso.datetime(),
  flownAt: z.iso.datetime().optional(),
  startedAt: z.iso.datetime().optional(),
  isAutomatic: z.stringbool().optional(),
  droneIds: z.string(),
  hasAttitudes: z.stringbool(),
  hasSampleTimes: z.stringbool(),
  warnings: z.string(),
  notes: jsonText.pipe(z.array(codedMessage)).optional(),
  omissions: jsonText.pipe(z.array(storedOmission)),
});

export function metadataOf(contents: Contents): Metadata {
  const { name, createdAtMs, flownAtMs, ids, hasAttitudes, hasSampleTimes, warnings, omissions } = contents;
  const fields = {
    format: String(RECORDING_FORMAT),
    name,
    createdAt: new Date(createdAtMs).toISOString(),
    ...(flownAtMs !== undefined && { flownAt: new Date(flownAtMs).toISOString() }),
    ...(contents.startedAtMs !== undefined && { startedAt: new Date(contents.startedAtMs).toISOString() }),
    ...(contents.isAutomatic && { isAutomatic: "true" }),
    droneIds: formatIdRanges(ids),
    hasAttitudes: String(hasAttitudes),
    hasSampleTimes: String(hasSampleTimes),
    warnings: warnings.map(({ detail }) => detail).join("\n"),
    notes: JSON.stringify(warnings),
    omissions: JSON.stringify(omissions),
  };
  return { name: CONTENTS_NAME, metadata: new Map(Object.entries(fields)) };
}

/** `durationS` is the length of a finished file. */
export function contentsOf({ metadata }: Metadata, durationS = Number.NaN): Contents {
  const format = metadata.get("format");
  const isFormat1 = format === "1";
  if (!isFormat1 && format !== String(RECORDING_FORMAT)) {
    throw new UnreadableRecording(
      recordingFileMessages.mcapNewerFormat({ format: String(format), newest: RECORDING_FORMAT }),
    );
  }
  const given = Object.fromEntries(metadata);
  const fields = stored.safeParse(isFormat1 ? migratedFields(given) : given).data;
  if (!fields) throw new UnreadableRecording(recordingFileMessages.mcapBadDescription());
  const contents = {
    name: fields.name,
    createdAtMs: Date.parse(fields.createdAt),
    ...(fields.flownAt && { flownAtMs: Date.parse(fields.flownAt) }),
    ...(fields.startedAt && { startedAtMs: Date.parse(fields.startedAt) }),
    ...(fields.isAutomatic && { isAutomatic: true }),
    ids: fields.droneIds === "" ? new Uint16Array() : parseIdRanges(fields.droneIds),
    hasAttitudes: fields.hasAttitudes,
    hasSampleTimes: fields.hasSampleTimes,
    warnings: codedWarnings({ warnings: fields.warnings.split("\n").filter(Boolean), notes: fields.notes }),
    omissions: fields.omissions,
  };
  return isFormat1 ? { ...contents, omissions: migratedOmissions(contents, durationS) } : contents;
}

export function withOmission(contents: Contents, omission: StoredOmission): Contents {
  const isKnown = contents.omissions.some((known) => isDeepStrictEqual(known, omission));
  return isKnown ? contents : { ...contents, omissions: [...contents.omissions, omission] };
}
