// Changes which version a show's folder has loaded. Files are written first, and one write of the manifest commits them.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { DroneName } from "#contract/api/import-schemas.ts";
import type { ShowStaging } from "#contract/api/staging-schemas.ts";
import { type VersionChanges, versionChanges } from "#contract/api/version-schemas.ts";
import { versionMessages } from "#contract/messages/versions.ts";
import { codeOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { idRangeOf, renumber } from "#model/curves/renumber.ts";
import type { CurveShow, Track } from "#model/curves/section-pack.ts";
import { syncFolder, writeAtomically } from "#runtime/storage/atomic-file.ts";
import { changesFileOf, namesFileOf } from "../curve-store/folder-files.ts";
import { DamagedLog, readLog, writeLog } from "../curve-store/key-log.ts";
import {
  describe,
  logFileOf,
  type Manifest,
  nextGenerationOf,
  type StoredVersion,
  versionsOf,
} from "../curve-store/manifest.ts";
import type { ShowFolder } from "../curve-store/show-folder.ts";
import { unreadableData } from "../library/refusals.ts";
import { stagingOfVersion, swapStaging } from "./version-staging.ts";

/** What is loaded next. Without `log`, its keys are not yet in the folder. */
export interface NextVersion {
  stored: Pick<StoredVersion, "version" | "warnings" | "notes" | "omissions" | "endsWithFlight">;
  log?: StoredVersion["log"] | undefined;
  show: CurveShow;
  /** The staging of its file. */
  brought: ShowStaging;
  /** Only for a new one. */
  names?: DroneName[];
}

export function findVersion(manifest: Manifest, number: number): StoredVersion {
  const found = versionsOf(manifest).find(({ version }) => version.number === number);
  if (found) return found;
  throw new RequestFailure(404, versionMessages.noSuchVersion({ version: number }));
}

/** The same, unless it is the loaded one. */
export function findOtherVersion(manifest: Manifest, number: number): StoredVersion {
  if (number !== manifest.version.number) return findVersion(manifest, number);
  throw new RequestFailure(409, versionMessages.versionIsLoaded({ version: number }));
}

/** Its drones are renumbered as the show has been since. */
export async function readVersion(folder: ShowFolder, number: number): Promise<NextVersion> {
  const { path, manifest, idShift } = folder;
  const stored = findOtherVersion(manifest, number);
  const logPath = join(path, logFileOf(stored.log.generation));
  const tracks = await readLog(logPath, stored.log).catch((error: unknown) => {
    throw error instanceof DamagedLog || codeOf(error) === "ENOENT" ? unreadableData(logPath) : error;
  });
  const shift = idShift - (stored.nameShift ?? 0);
  const show = flightOf(manifest, tracks, stored.endsWithFlight, shift);
  return { stored, show, brought: await stagingOfVersion(folder, number), log: shift === 0 ? stored.log : undefined };
}

/** The show with other tracks, whose ids are raised by `shift`. */
export function flightOf(
  { name, cues }: Manifest,
  tracks: Track[],
  endsWithFlight: boolean | undefined,
  shift: number,
): CurveShow {
  const show = { name, cues, tracks, endsWithFlight };
  const firstId = idRangeOf(show).firstId + shift;
  if (firstId < 0) throw new RequestFailure(409, versionMessages.versionIdsDoNotFit({ count: -firstId }));
  return renumber(show, firstId).show;
}

/** The version that was loaded is kept as it is, with its edits. */
export function loadVersion(folder: ShowFolder, next: NextVersion, changes: VersionChanges): Promise<void> {
  const { path, manifest } = folder;
  const { version, warnings, notes, omissions, endsWithFlight } = next.stored;
  return folder.revise(async () => {
    const generation = nextGenerationOf(manifest);
    const log = next.log ?? { generation, ...(await writeLog(join(path, logFileOf(generation)), next.show.tracks)) };
    if (next.names) {
      await writeAtomically(join(path, namesFileOf(version.number)), JSON.stringify(next.names));
      await writeChanges(path, version.number, changes);
    }
    const staging = await swapStaging(folder, next.brought);
    await syncFolder(path);
    const revision = manifest.revision + 1;
    return {
      ...describe(next.show),
      ...staging,
      ...{ version, warnings, notes, omissions, endsWithFlight, log },
      otherVersions: versionsOf(manifest).filter((other) => other.version.number !== version.number),
      lastVersion: Math.max(manifest.lastVersion ?? 1, version.number),
      ...{ revision, editedRevision: revision, undoable: [] },
    };
  }, next.show.tracks);
}

export function writeChanges(folder: string, version: number, changes: VersionChanges): Promise<void> {
  return writeAtomically(join(folder, changesFileOf(version)), JSON.stringify(changes));
}

/** Null if there are none, or if they cannot be read: the version itself does not depend on them. */
export function readChanges(folder: string, version: number): Promise<VersionChanges | null> {
  return readFile(join(folder, changesFileOf(version)), "utf8")
    .then((text) => versionChanges.parse(JSON.parse(text)))
    .catch(() => null);
}
