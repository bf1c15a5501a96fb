// A show's `show.json`. Replacing it atomically commits an edit.

import { create } from "@bufbuild/protobuf";
import { z } from "zod";
import { geoPoint } from "#contract/api/geo-schemas.ts";
import { showExtras } from "#contract/api/import-schemas.ts";
import { warningSchemas, withNotes } from "#contract/api/message-schemas.ts";
import { placement } from "#contract/api/show-schemas.ts";
import { idRangeOf } from "#model/curves/renumber.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { ShowKind, type ShowSummary, ShowSummarySchema } from "#proto";
import { audioFileOf, changesFileOf, isAudioFile, isVersionFile, namesFileOf, storedAudio } from "./folder-files.ts";
import { omissionsAmong } from "./manifest-migration.ts";
import {
  dmxTakeFileOf,
  isStagingFile,
  partFileOf,
  retimingFileOf,
  stagingEntries,
  stagingFileOf,
} from "./staging-files.ts";
import { isUndoFile, undoEntry, undoFileOf } from "./undo-log.ts";

export const MANIFEST_FILE = "show.json";
/** 3, so that released versions refuse the show: they would ignore its omissions and limits. */
const FORMAT = 3;

const log = z.object({ generation: z.int().positive(), bytes: z.int().positive(), changes: z.int().positive() });

const version = z.object({
  number: z.int().positive(),
  /** How often its flight has been edited. */
  edits: z.uint32(),
  /** Its first drone's id when it was added, less the show's `nameShift` then. */
  baseId: z.int(),
  filename: z.string().optional(),
  addedBy: z.string().optional(),
  addedAtMs: z.number().optional(),
  /** Its file's stricter limits and its fences. They are not in force, but no check passes a flight that breaks them. */
  proposed: showExtras.pick({ limits: true, fences: true }).optional(),
});

/** The fields of a manifest that belong to the loaded version, as they are kept for the others. */
const storedVersion = z.object({
  version,
  log,
  droneCount: z.uint32(),
  durationS: z.number(),
  nameShift: z.int().optional(),
  ...warningSchemas(),
  ...showExtras.pick({ omissions: true, endsWithFlight: true }).shape,
});
export type StoredVersion = z.infer<typeof storedVersion>;

/** Who approved a version, and how the show then was. */
const approval = z.object({
  ...{ version: z.int(), name: z.string(), time: z.string() },
  ...{ edits: z.uint32(), nameShift: z.int(), placement, anchor: geoPoint.optional(), siteId: z.string().optional() },
});
export type StoredApproval = z.infer<typeof approval>;

// Loose, so that an edit keeps what a later version has added without raising the format.
const manifest = z.looseObject({
  name: z.string(),
  cues: z.array(z.object({ timeS: z.number(), name: z.string() })),
  droneCount: z.uint32(),
  durationS: z.number(),
  ...warningSchemas(),
  revision: z.uint32(),
  createdAtMs: z.number(),
  firstId: z.uint32().optional(),
  ...showExtras.omit({
    names: true,
    slots: true,
    dropZone: true,
    permit: true,
    staging: true,
    warnings: true,
    notes: true,
    audio: true,
  }).shape,
  audio: storedAudio.optional(),
  staging: stagingEntries.optional(),
  /** How far the drones have been renumbered since their names were stored. */
  nameShift: z.int().optional(),
  /** The last revision that edited tracks or keys. Renumbering does not count. */
  editedRevision: z.uint32().optional(),
  /** The edits of keys that can be undone, the oldest first. */
  undoable: z.array(undoEntry).optional(),
  /** The settings file must exist, so that losing it is an error and not a show without limits. */
  hasNotes: z.boolean().optional(),
  log,
  /** The loaded one. */
  version,
  otherVersions: z.array(storedVersion).optional(),
  /** The highest number that a version has had. */
  lastVersion: z.int().optional(),
  approval: approval.optional(),
});
export type Manifest = z.infer<typeof manifest>;

/** The fields that are derived from the show's content. */
export type Description = Pick<Manifest, "name" | "cues" | "droneCount" | "durationS" | "firstId">;
export type Extras = Pick<
  Manifest,
  "placement" | "location" | "limits" | "fences" | "omissions" | "endsWithFlight" | "audio"
>;

export function describe(show: CurveShow): Description {
  const { droneCount, durationS } = showFacts(show);
  return { name: show.name, cues: plainCues(show.cues), droneCount, durationS, firstId: idRangeOf(show).firstId };
}

export function plainCues(cues: CurveShow["cues"]): CurveShow["cues"] {
  return cues.map(({ timeS, name }) => ({ timeS, name })).sort((a, b) => a.timeS - b.timeS);
}

export function firstVersion(baseId = 0, filename?: string): Manifest["version"] {
  return { number: 1, edits: 0, baseId, filename };
}

/** The loaded one first. */
export function versionsOf(stored: Manifest): StoredVersion[] {
  return [storedVersion.parse(stored), ...(stored.otherVersions ?? [])];
}

/** Each version has a log of its own. */
export function nextGenerationOf(stored: Manifest): number {
  return Math.max(...versionsOf(stored).map(({ log }) => log.generation)) + 1;
}

export function logFileOf(generation: number): string {
  return `keys-${generation}.log`;
}

function isLogFile(name: string): boolean {
  return /^keys-\d+\.log$/.test(name);
}

/** Those of a folder's files that a show writes, and that its manifest no longer names. */
export function unusedFiles(stored: Manifest, names: string[]): string[] {
  const { audio, undoable = [], staging = {} } = stored;
  const used = new Set([
    audio && audioFileOf(audio),
    ...undoable.flatMap((edit) => [undoFileOf(edit), retimingFileOf(edit.revision)]),
    staging.dmxTake && dmxTakeFileOf(staging.dmxTake),
    ...Object.entries(staging).map(([part, entry]) => partFileOf(part, entry)),
    ...versionsOf(stored).flatMap(({ version: { number }, log }) => [
      logFileOf(log.generation),
      ...[namesFileOf(number), changesFileOf(number), stagingFileOf(number)],
    ]),
  ]);
  const kinds = [isAudioFile, isUndoFile, isLogFile, isVersionFile, isStagingFile];
  return names.filter((name) => !used.has(name) && kinds.some((isOfKind) => isOfKind(name)));
}

export function manifestText(value: Manifest): string {
  return `${JSON.stringify({ format: FORMAT, value }, null, 2)}\n`;
}

/** Throws if it is damaged or from a newer version. */
export function parseManifest(text: string): Manifest {
  const { value } = z
    .object({ format: z.int().min(1).max(FORMAT), value: manifest.partial({ version: true }) })
    .parse(JSON.parse(text.replace(/^\uFEFF/, "")));
  const { firstId = 0, nameShift = 0, editedRevision } = value;
  const version = value.version ?? { ...firstVersion(firstId - nameShift), edits: editedRevision ? 1 : 0 };
  return { ...withNotes(value), version, omissions: value.omissions ?? omissionsAmong(value.warnings) };
}

export function summaryOf(id: string, stored: Manifest): ShowSummary {
  const { name, cues, droneCount, durationS, warnings, notes, revision, createdAtMs, log } = stored;
  const { firstId = 0, placement, location, limits = {}, audio, otherVersions = [] } = stored;
  const keyBytes = otherVersions.reduce((sum, other) => sum + other.log.bytes, log.bytes);
  return create(ShowSummarySchema, {
    ...{ id, kind: ShowKind.CURVES, name, cues, droneCount, durationS },
    ...{ warnings, notes, revision, createdAtMs, sizeBytes: keyBytes + (audio?.sizeBytes ?? 0) },
    ...{ firstId, location, limits, audio },
    staging: Object.fromEntries(Object.entries(stored.staging ?? {}).map(([part, entry]) => [part, entry.revision])),
    placement: placement && { ...placement, origin: placement.origin ?? undefined },
  });
}
