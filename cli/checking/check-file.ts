import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CheckResult } from "../../lib/api/check-schemas.ts";
import type { DropZone } from "../../lib/api/drop-zone-schemas.ts";
import type { ImportOptions } from "../../lib/api/import-schemas.ts";
import { CurvePlayer } from "../../lib/curves/curve-player.ts";
import type { CurveShow } from "../../lib/curves/section-pack.ts";
import { showFacts } from "../../lib/curves/show-facts.ts";
import type { GeoPoint } from "../../lib/geo/stage-projection.ts";
import type { Bundle } from "../../lib/import/bundle.ts";
import { recognise, soleEntry } from "../../lib/import/formats.ts";
import { openBundle } from "../../lib/import/open-bundle.ts";
import { readShow } from "../../lib/import/read-show.ts";
import { readFlightContext, readPeriods } from "../../lib/recording/context/read-context.ts";
import { readNotes } from "../../lib/recording/context/recording-notes.ts";
import { durationSOf } from "../../lib/recording/format.ts";
import { importRecording, type RecordingFileKind } from "../../lib/recording/import/import-recording.ts";
import { openRecording } from "../../lib/recording/open-recording.ts";
import { indexOfRecording } from "../../lib/recording/read-frames.ts";
import { checksumOfCurves, checksumOfFile } from "../../lib/safety/checksum.ts";
import { checkCurves } from "../../lib/safety/curves/check-curves.ts";
import { limitsOfFile } from "../../lib/safety/file-limits.ts";
import { changeLimits, DEFAULT_LIMITS, type Limits } from "../../lib/safety/limits.ts";
import { checkRecording } from "../../lib/safety/recording/check-recording.ts";
import type { StoredOmission } from "../../lib/safety/unchecked/omissions.ts";
import { type Motion, movedPlayer, stageFromShow, UNPLACED } from "../../lib/shows/placement.ts";
import type { Conditions } from "../../lib/simulation/conditions.ts";
import { findDropZone } from "../../lib/simulation/drop-zone/find-drop-zone.ts";
import { discard } from "../../lib/storage/discard.ts";
import type { LimitsOver } from "./given-limits.ts";

export interface FileCheck {
  options: ImportOptions;
  limitsOver: LimitsOver;
  /** Without one, the stage's origin is the show's own. */
  anchor: GeoPoint | undefined;
  maxFindings: number;
  /** What reading the file assumed or left out. */
  warn(text: string): void;
  onProgress(step: "Reading" | "Checking", share: number): void;
}

/** What importing the file and then checking the show would give. */
export async function checkFile(path: string, check: FileCheck): Promise<CheckResult> {
  const bundle = await openBundle([path], undefined, check.options.encoding);
  const format = await recognise(bundle);
  return format === "tlog" || format === "mcap" ? checkFlown(bundle, format, check) : checkPlanned(bundle, check);
}

export interface PlacedShow {
  show: CurveShow;
  motion: Motion;
  limits: Limits;
  about: CheckResult["show"];
  omissions: StoredOmission[];
  /** Those of the drop zone that our own document holds. */
  dropConditions?: Conditions | null | undefined;
}

export async function readPlacedShow(bundle: Bundle, check: FileCheck): Promise<PlacedShow> {
  const { options, onProgress } = check;
  const read = await readShow(bundle, options, { onProgress: (share) => onProgress("Reading", share) });
  const { show, header } = read;
  for (const warning of read.warnings) check.warn(warning);
  const placement = show.placement ?? { ...UNPLACED, bearingDeg: header.bearingDeg ?? 0 };
  const anchor = check.anchor ?? placement.origin ?? (header.location && { altitudeM: 0, ...header.location });
  const motion = stageFromShow(placement, anchor);
  const own = { limits: header.limits, fences: show.fences };
  const limits = await check.limitsOver(limitsOfFile(own, motion), anchor);
  const { droneCount, durationS } = showFacts(show);
  const checksum = checksumOfCurves(show, motion);
  const about = { name: show.name, kind: "curves", droneCount, durationS, revision: null, checksum } as const;
  return { show, motion, limits, about, omissions: read.omissions, dropConditions: show.dropZone?.conditions };
}

async function checkPlanned(bundle: Bundle, check: FileCheck): Promise<CheckResult> {
  const { maxFindings, onProgress } = check;
  const { show, about, dropConditions: conditions, ...terms } = await readPlacedShow(bundle, check);
  const dropZone = conditions
    ? await findDropZone(movedPlayer(new CurvePlayer(show), terms.motion), { conditions, fences: terms.limits.fences })
    : undefined;
  const checked = checkCurves(show, {
    ...terms,
    dropZone,
    maxFindings,
    onProgress: (share) => onProgress("Checking", share),
  });
  return { ...checked, show: about, comparison: null };
}

/** It is checked from a copy, as importing makes one: a log is converted, and a recording that was cut short is mended. */
async function checkFlown(bundle: Bundle, kind: RecordingFileKind, check: FileCheck): Promise<CheckResult> {
  const { options, maxFindings, onProgress } = check;
  const { name } = bundle;
  return withScratchFolder(async (folder) => {
    const outPath = join(folder, "recording.mcap");
    const progress = (share: number): void => onProgress("Reading", share);
    await importRecording(bundle, kind, { outPath, name, createdAtMs: 0, firstId: options.firstId, progress });
    const { main } = await readPeriods(outPath);
    const notes = await readNotes(outPath);
    const { awaitsTie: _awaitsTie, revision: _revision, ...own } = notes.limits ?? {};
    // Its positions are in the frame of its own anchor, so no other may place a fence.
    const limits = await check.limitsOver(
      changeLimits(main.limits ?? DEFAULT_LIMITS, own),
      main.anchor ?? check.anchor,
    );
    const conditions = notes.dropZone?.conditions;
    const checked = await checkRecording(outPath, {
      limits,
      dropZone: conditions ? await dropZoneOfRecording(outPath, conditions, limits) : undefined,
      maxFindings,
      onProgress: (share) => onProgress("Checking", share),
    });
    const index = await indexOfRecording(outPath);
    const checksum = await checksumOfFile(soleEntry(bundle)?.path ?? outPath);
    const size = { droneCount: index.contents.ids.length, durationS: durationSOf(index) };
    return {
      ...checked,
      show: { name: notes.label?.name ?? name, kind: "recording", ...size, revision: null, checksum },
    };
  });
}

async function dropZoneOfRecording(path: string, conditions: Conditions, { fences }: Limits): Promise<DropZone> {
  const { terrain } = await readFlightContext(path);
  const player = await openRecording(path);
  const ground = terrain && { terrain, models: [] };
  return findDropZone(player, { conditions, fences, ground }).finally(() => player.close());
}

async function withScratchFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "swarmstage-check-"));
  return use(folder).finally(() => discard(folder));
}
