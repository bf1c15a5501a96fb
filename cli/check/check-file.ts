import { join } from "node:path";
import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import { changeLimits, DEFAULT_LIMITS, type Limits } from "#contract/limits/safety-limits.ts";
import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { codedWarnings } from "#contract/messages/warnings.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { checksumOfCurves, checksumOfFile } from "#engines/safety/checksum.ts";
import { checkCurves } from "#engines/safety/curves/check-curves.ts";
import { checkRecording } from "#engines/safety/recording/check-recording.ts";
import type { ReportOptions } from "#engines/safety/report/report.ts";
import { findDropZone } from "#engines/simulation/drop-zone/find-drop-zone.ts";
import { mainEntry } from "#formats/files/entry-names.ts";
import type { FileSet } from "#formats/files/file-set.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { isRecordingFormat, recognise } from "#formats/import/detect-format.ts";
import { readShow } from "#formats/import/read-show.ts";
import { durationSOf } from "#formats/recording/format.ts";
import { importRecording, type RecordingFileKind } from "#formats/recording/import/import-recording.ts";
import { openRecording } from "#formats/recording/open-recording.ts";
import { indexOfRecording } from "#formats/recording/read-frames.ts";
import { readSettings } from "#formats/recording/recording-settings.ts";
import { readFlightSetup, readPeriods } from "#formats/recording/setup/read-setup.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { limitsOfFile } from "#model/limits/file-limits.ts";
import { earthPlaceOf, type Motion, movedPlayer, stageFromShow, UNPLACED } from "#model/shows/placement.ts";
import { withScratchFolder } from "../files/user-files.ts";
import type { LimitOverrides } from "./given-limits.ts";

export interface FileCheck {
  options: ImportOptions;
  applyOverrides: LimitOverrides;
  /** Without one, the stage's origin is the show's own. */
  anchor: GeoPoint | undefined;
  maxFindings: number;
  /** For what reading the file assumed or left out. */
  warn(warning: CodedMessage): void;
  /** For the report, if the flight has a place on Earth. */
  onPlace?(place: ReportOptions["place"]): void;
  onProgress(step: "Reading" | "Checking", share: number): void;
}

/** What importing the file and then checking the show would give. */
export async function checkFile(path: string, check: FileCheck): Promise<CheckResult> {
  const fileSet = await openFileSet([path], undefined, check.options.encoding);
  const format = await recognise(fileSet);
  return isRecordingFormat(format) ? checkRecordingFile(fileSet, format, check) : checkShowFile(fileSet, check);
}

export interface PlacedShow {
  show: CurveShow;
  motion: Motion;
  limits: Limits;
  about: CheckResult["show"];
  omissions: StoredOmission[];
  /** The conditions of the drop zone, if the file is a Swarmstage document that has one. */
  dropConditions?: Conditions | null | undefined;
}

export async function readPlacedShow(fileSet: FileSet, check: FileCheck): Promise<PlacedShow> {
  const { options, onProgress } = check;
  const read = await readShow(fileSet, options, (share) => onProgress("Reading", share));
  const { show, header } = read;
  for (const warning of [...codedWarnings(show), ...read.warnings]) check.warn(warning);
  const placement = show.placement ?? { ...UNPLACED, bearingDeg: header.bearingDeg ?? 0 };
  const anchor = check.anchor ?? placement.origin ?? (header.location && { altitudeM: 0, ...header.location });
  const motion = stageFromShow(placement, anchor);
  const hasAltitude = (check.anchor ?? placement.origin ?? header.location)?.altitudeM !== undefined;
  if (anchor) check.onPlace?.({ ...earthPlaceOf(motion, anchor), ...(!hasAltitude && { altitudeM: undefined }) });
  const own = { limits: header.limits, fences: show.fences };
  const limits = await check.applyOverrides(limitsOfFile(own, motion), anchor);
  const { droneCount, durationS } = showFacts(show);
  const checksum = checksumOfCurves(show, motion);
  const about = { name: show.name, kind: "curves", droneCount, durationS, revision: null, checksum } as const;
  return { show, motion, limits, about, omissions: read.omissions, dropConditions: show.dropZone?.conditions };
}

async function checkShowFile(fileSet: FileSet, check: FileCheck): Promise<CheckResult> {
  const { maxFindings, onProgress } = check;
  const { show, about, dropConditions: conditions, ...inputs } = await readPlacedShow(fileSet, check);
  const dropZone = conditions
    ? await findDropZone(movedPlayer(new CurvePlayer(show), inputs.motion), {
        conditions,
        fences: inputs.limits.fences,
      })
    : undefined;
  const checked = checkCurves(show, {
    ...inputs,
    dropZone,
    maxFindings,
    onProgress: (share) => onProgress("Checking", share),
  });
  return { ...checked, show: about, comparison: null };
}

/** It is checked from a copy, as importing makes one: a log is converted, and a recording that was cut short is repaired. */
async function checkRecordingFile(fileSet: FileSet, kind: RecordingFileKind, check: FileCheck): Promise<CheckResult> {
  const { options, maxFindings, onProgress } = check;
  const { name } = fileSet;
  return withScratchFolder(async (folder) => {
    const outPath = join(folder, "recording.mcap");
    const progress = (share: number): void => onProgress("Reading", share);
    await importRecording(fileSet, kind, { outPath, name, createdAtMs: 0, firstId: options.firstId, progress });
    const { main } = await readPeriods(outPath);
    const settings = await readSettings(outPath);
    const { awaitsTie: _awaitsTie, revision: _revision, ...own } = settings.limits ?? {};
    // Its positions are in the frame of its own anchor, so no other may place a fence.
    const limits = await check.applyOverrides(
      changeLimits(main.limits ?? DEFAULT_LIMITS, own),
      main.anchor ?? check.anchor,
    );
    if (main.anchor) check.onPlace?.({ ...main.anchor, bearingDeg: 0 });
    const conditions = settings.dropZone?.conditions;
    const checked = await checkRecording(outPath, {
      limits,
      dropZone: conditions ? await dropZoneOfRecording(outPath, conditions, limits) : undefined,
      maxFindings,
      onProgress: (share) => onProgress("Checking", share),
    });
    const index = await indexOfRecording(outPath);
    const isOneFile = kind !== "onboard" || fileSet.entries.length === 1;
    const checksum = await checksumOfFile((isOneFile && mainEntry(fileSet).path) || outPath);
    const size = { droneCount: index.contents.ids.length, durationS: durationSOf(index) };
    return {
      ...checked,
      show: { name: settings.label?.name ?? name, kind: "recording", ...size, revision: null, checksum },
    };
  });
}

async function dropZoneOfRecording(path: string, conditions: Conditions, { fences }: Limits): Promise<DropZone> {
  const { terrain } = await readFlightSetup(path);
  const player = await openRecording(path);
  const ground = terrain && { terrain, models: [] };
  return findDropZone(player, { conditions, fences, ground }).finally(() => player.close());
}
