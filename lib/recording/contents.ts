import type { Metadata } from "@mcap/core";
import { z } from "zod";
import { formatIdRanges, parseIdRanges } from "../drones/id-ranges.ts";
import { type Contents, RECORDING_FORMAT, UnreadableRecording } from "./format.ts";

export const CONTENTS_NAME = "swarmstage.recording";

const stored = z.object({
  name: z.string(),
  createdAt: z.iso.datetime(),
  droneIds: z.string(),
  hasAttitudes: z.stringbool(),
  warnings: z.string(),
});

export function metadataOf({ name, createdAtMs, ids, hasAttitudes, warnings }: Contents): Metadata {
  const fields = {
    format: String(RECORDING_FORMAT),
    name,
    createdAt: new Date(createdAtMs).toISOString(),
    droneIds: formatIdRanges(ids),
    hasAttitudes: String(hasAttitudes),
    warnings: warnings.join("\n"),
  };
  return { name: CONTENTS_NAME, metadata: new Map(Object.entries(fields)) };
}

export function contentsOf({ metadata }: Metadata): Contents {
  const format = metadata.get("format");
  if (format !== String(RECORDING_FORMAT)) {
    throw new UnreadableRecording(`it has format ${format}, and this version reads ${RECORDING_FORMAT}`);
  }
  const fields = stored.safeParse(Object.fromEntries(metadata)).data;
  if (!fields) throw new UnreadableRecording("its description is malformed");
  return {
    name: fields.name,
    createdAtMs: Date.parse(fields.createdAt),
    ids: fields.droneIds === "" ? new Uint16Array() : parseIdRanges(fields.droneIds),
    hasAttitudes: fields.hasAttitudes,
    warnings: fields.warnings === "" ? [] : fields.warnings.split("\n"),
  };
}

export function withWarning(contents: Contents, warning: string): Contents {
  return { ...contents, warnings: [...contents.warnings, warning] };
}
