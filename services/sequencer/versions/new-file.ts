// A new version's file: its flight, and what else it brings that the show does not take over.

import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { DroneName } from "#contract/api/import-schemas.ts";
import type { ShowStaging } from "#contract/api/staging-schemas.ts";
import type { Fence, Limits, NumericLimits } from "#contract/limits/safety-limits.ts";
import { validationMessages } from "#contract/messages/validation.ts";
import { versionMessages } from "#contract/messages/versions.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Track } from "#model/curves/section-pack.ts";
import { type FileLimits, stricterLimits } from "#model/limits/file-limits.ts";
import { UNPLACED } from "#model/shows/placement.ts";
import type { ShowSettings } from "#model/shows/show-settings.ts";
import { readNames, readSettings } from "../curve-store/folder-files.ts";
import { readLog } from "../curve-store/key-log.ts";
import { logFileOf, type Manifest } from "../curve-store/manifest.ts";
import type { WrittenShow } from "../curve-store/show-folder.ts";
import { partFileOf, readStagingFile } from "../curve-store/staging-files.ts";
import type { Upload } from "../import/importer.ts";

export interface NewFile extends WrittenShow, Pick<ShowSettings, "slots"> {
  options: Upload["options"];
  tracks: Track[];
  names: DroneName[];
  brought: ShowStaging;
}

export async function readNewFile({ path, options, read }: Upload): Promise<NewFile> {
  const folder = dirname(path);
  const logPath = join(folder, logFileOf(1));
  const written = await read(logPath);
  if ("recording" in written) throw new RequestFailure(400, versionMessages.versionIsRecording());
  const { slots } = written.hasNotes ? await readSettings(folder, 0) : {};
  const tracks = await readLog(logPath, written.extent);
  const brought: ShowStaging = {};
  for (const [part, entry] of Object.entries(written.staging ?? {})) {
    Object.assign(brought, await readStagingFile(join(folder, partFileOf(part, entry)), 0));
  }
  return { ...written, options, slots, tracks, brought, names: await readNames(folder, 0) };
}

/** What to add to the file's ids, so that a show that was numbered from another id keeps its slots' meaning. */
export function idShiftFor({ description, options, hasOwnIds }: NewFile, show: Manifest): number {
  if (options.firstId !== undefined) return 0;
  const { firstId = 0, droneCount } = description;
  const { baseId } = show.version;
  const wantedId = Math.max(0, baseId + (show.nameShift ?? 0));
  const isFromZero = firstId === 0 && (!hasOwnIds || droneCount <= wantedId);
  return isFromZero || (hasOwnIds && firstId === baseId) ? wantedId - firstId : 0;
}

/**
 * The file's stricter limits and its fences, for the check. Those that the show's first file had too are left out: they
 * are in force, or the crew has overruled them.
 */
export function proposedBy({ extras = {} }: NewFile, show: Manifest, inForce: Limits, own: Fence[] = []): FileLimits {
  const stricter = Object.entries(stricterLimits(extras.limits, inForce));
  const limits = stricter.filter(([name, value]) => value !== show.limits?.[name]);
  const known = new Set([...(show.fences ?? []), ...own].map(shapeOf));
  return {
    ...(limits.length > 0 && { limits: Object.fromEntries(limits) }),
    ...(extras.fences?.some((fence) => !known.has(shapeOf(fence))) && { fences: extras.fences }),
  };
}

export function warningsOfProposed({ limits, fences }: FileLimits): CodedMessage[] {
  return [limits && versionMessages.versionStricterLimits(), fences && versionMessages.versionFencesNotTaken()].filter(
    (warning) => warning !== undefined,
  );
}

export function notTakenOver(file: NewFile, show: Manifest, inForce: Limits, { slots }: ShowSettings): CodedMessage[] {
  const { limits = {}, placement, location, audio } = file.extras ?? {};
  const { cues } = file.description;
  const differs = (given: unknown, kept: unknown): boolean => !!given && !isDeepStrictEqual(given, kept);
  const isElsewhere = differs(placement, show.placement ?? UNPLACED) || differs(location, show.location);
  const otherLimits = Object.entries(limits).map(([field, value]) => {
    const kept = Object.hasOwn(inForce, field) ? inForce[field as keyof NumericLimits] : value;
    const limit = validationMessages.namedField({ field });
    return kept !== value && versionMessages.versionLimitNotTaken({ limit, value, kept: kept ?? "—" });
  });
  return [
    ...otherLimits,
    isElsewhere && versionMessages.versionPlacementNotTaken(),
    differs(audio?.checksum, show.audio?.checksum) && versionMessages.versionMusicNotTaken(),
    differs(cues.length && cues, show.cues) && versionMessages.versionCuesNotTaken(),
    differs(file.slots?.length && file.slots, slots) && versionMessages.versionSlotsNotTaken(),
  ].filter((note) => note !== false);
}

function shapeOf({ kind, pointsGeo, pointsCm, floorM, ceilingM, movesWithShow = false }: Fence): string {
  return JSON.stringify([kind, pointsGeo ?? pointsCm, floorM, ceilingM, movesWithShow]);
}
