// Reads a recording's setup. Each throws a `RequestFailure`. Only `readFlownPlan` is quick enough for the player's thread.

import type { FileHandle } from "node:fs/promises";
import type { FlightOutline } from "#contract/api/outline-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { unpackHeightMap } from "#model/terrain/height-map.ts";
import type { StageStatus } from "#proto";
import { AttachmentReader } from "../attachments.ts";
import { durationSOf, type RecordingIndex, SITE_NAME, unreadable } from "../format.ts";
import { type FileIndex, readIndex } from "../read-index.ts";
import { withFile } from "../recording-file.ts";
import { statusesIn } from "../statuses.ts";
import { type FlightSetup, mainPeriod, type Period, type RecordedPlan } from "./flight-setup.ts";
import { readPlanCopy } from "./plan-attachments.ts";
import { type PlanCopy, showOfCopy } from "./plan-copy.ts";
import { type FlownPlan, flownPlanOf, MARKS_NAME, planMarks, runSOf } from "./plan-marks.ts";
import { periodsOf, type SiteChange, siteChanges, terrainAt } from "./site-changes.ts";

export interface Periods {
  periods: Period[];
  /** See `mainPeriod`. */
  main: Period;
}

interface Opened {
  file: FileHandle;
  index: RecordingIndex;
  attachments: AttachmentReader;
}

/** The keys of `known` are not read again. */
export function readFlightSetup(path: string, index?: FileIndex, known?: RecordedPlan): Promise<FlightSetup> {
  return reading(path, index, async (opened) => {
    const { attachments } = opened;
    const durationS = durationSOf(opened.index);
    const [changes, flown] = [await changesIn(opened), await flownIn(opened)];
    const { periods, main } = periodsWith(changes, flown, durationS);
    const mainEndS = periods.at(periods.indexOf(main) + 1)?.fromS ?? durationS;
    const ground = terrainAt(changes, (main.fromS + mainEndS) / 2);
    const heights = ground && unpackHeightMap(new Uint8Array(await attachments.unpacked(ground.heights)));
    const terrain = ground && heights ? new HeightField(heights, ground) : undefined;
    if (!flown?.copy) return { periods, terrain, plan: undefined };
    const { showId, name, copy, marks, maxDeviationM } = flown;
    if (known?.copy === copy) return { periods, terrain, plan: { ...known, marks, maxDeviationM } };
    const stored = await readPlanCopy(attachments, copy);
    const [{ motion, slots }, show] = [stored, showOfCopy(stored, name)];
    return { periods, terrain, plan: { showId, copy, show, motion, marks, slots, maxDeviationM } };
  });
}

export function readPeriods(path: string): Promise<Periods> {
  return reading(path, undefined, async (opened) =>
    periodsWith(await changesIn(opened), await flownIn(opened), durationSOf(opened.index)),
  );
}

/** The plan's name and clock marks, without its curves. */
export function readFlownPlan(path: string): Promise<FlownPlan | undefined> {
  return reading(path, undefined, flownIn);
}

export function readCopyOfPlan(path: string, name: string): Promise<PlanCopy<ArrayBuffer>> {
  return reading(path, undefined, ({ attachments }) => readPlanCopy(attachments, name));
}

/** It reads no chunk, so it is quick enough to repeat as a recording grows. Throws an `UnreadableRecording`. */
export async function readFencesAndPlan(
  file: FileHandle,
  index: RecordingIndex,
): Promise<Pick<FlightOutline, "periods" | "plan">> {
  const attachments = new AttachmentReader(file, index.attachments);
  const periods = periodsOf(await attachments.joined(SITE_NAME, siteChanges), durationSOf(index));
  const flown = await flownIn({ file, index, attachments });
  return {
    periods: periods.map(({ fromS, limits }) => ({ fromS, fences: limits?.fences ?? [] })),
    plan: flown
      ? {
          showId: flown.showId,
          name: flown.name,
          copy: flown.copy,
          maxDeviationM: flown.maxDeviationM,
          marks: flown.marks,
        }
      : null,
  };
}

export function periodsWith(changes: readonly SiteChange[], flown: FlownPlan | undefined, durationS: number): Periods {
  const periods = periodsOf(changes, durationS).map((period, at, all) => {
    const planRunS = runSOf(flown?.marks ?? [], period.fromS, all.at(at + 1)?.fromS ?? durationS);
    return { ...period, planRunS };
  });
  return { periods, main: mainPeriod(periods, durationS) };
}

export function anchorIn({ anchor }: Pick<StageStatus, "anchor">): GeoPoint | null {
  return anchor?.isSet ? { latitude: anchor.latitude, longitude: anchor.longitude, altitudeM: anchor.altitudeM } : null;
}

function reading<Result>(
  path: string,
  known: FileIndex | undefined,
  read: (opened: Opened) => Promise<Result>,
): Promise<Result> {
  return withFile(path, async (file) => {
    // Setting a plan replaces the file, and moves the attachments at its end.
    const index = known?.fileBytes === (await file.stat()).size ? known : await readIndex(file);
    return read({ file, index, attachments: new AttachmentReader(file, index.attachments) });
  }).catch((error: unknown) => Promise.reject(unreadable(path, error)));
}

async function flownIn({ index, attachments }: Opened): Promise<FlownPlan | undefined> {
  return flownPlanOf(await attachments.joined(MARKS_NAME, planMarks), durationSOf(index)).flown;
}

/** A file that lists no changes, such as an imported log, has its anchor in its status messages alone. */
async function changesIn({ file, index, attachments }: Opened): Promise<SiteChange[]> {
  const changes = await attachments.joined(SITE_NAME, siteChanges);
  if (changes.length > 0) return changes;
  for await (const { timeS, status } of statusesIn(file, index)) {
    changes.push({ fromS: changes.length === 0 ? 0 : timeS, anchor: anchorIn(status) });
  }
  return changes;
}
