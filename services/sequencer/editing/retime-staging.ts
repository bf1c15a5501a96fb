// Effects and the camera track keep their place in the flight when its keys are moved or stretched in time, and when that is undone.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { KeyEdit } from "#contract/api/editing-schemas.ts";
import type { ShowStaging } from "#contract/api/staging-schemas.ts";
import { CURVES, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { stagingMessages } from "#contract/messages/staging.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { codeOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { movedTrack, movesOf, trackMove } from "#model/cameras/retiming.ts";
import { playingSections } from "#model/curves/curve-player.ts";
import { isInRange, movedTime } from "#model/curves/edit-keys.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { writeAtomically } from "#runtime/storage/atomic-file.ts";
import { discard } from "#runtime/storage/discard.ts";
import type { ShowFolder } from "../curve-store/show-folder.ts";
import { retimingFileOf } from "../curve-store/staging-files.ts";
import { unreadableData } from "../library/refusals.ts";

const retiming = z.object({
  effects: z.array(z.object({ id: z.int(), fromS: z.number(), toS: z.number() })),
  track: z.array(trackMove),
});
export type Retiming = z.infer<typeof retiming>;
const NONE: Retiming = { effects: [], track: [] };
/** Leaves room for cuts that are put after one another at the end. */
const LATEST_CUT_S = SHOW_LIMITS.durationS - 5;

/** An effect follows its drone's whole position. One on the ground, and the track, follow when every drone is retimed. */
export async function retimingBy(folder: ShowFolder, show: CurveShow, edit: KeyEdit): Promise<Retiming> {
  const { curves = CURVES, startS = 0, endS = SHOW_LIMITS.durationS, moveS = 0, scaleTime = 1 } = edit;
  const movesFlight = (moveS !== 0 || scaleTime !== 1) && CURVES.slice(0, 3).every((curve) => curves.includes(curve));
  const { pyro, cameras } = movesFlight ? await folder.staging.readAll(["pyro", "cameras"]) : {};
  if (!pyro && !cameras) return NONE;
  const playing = playingSections(show);
  const named = edit.ids === undefined ? undefined : new Set(parseIdRanges(edit.ids));
  const onTrack = new Set(edit.track === undefined ? playing : show.tracks[edit.track].sections);
  const moved = playing.filter((section) => onTrack.has(section) && named?.has(section.droneId) !== false);
  const movedIds = new Set<number | null>(moved.map(({ droneId }) => droneId));
  if (moved.length === playing.length) movedIds.add(null);
  const range = { startS, endS };
  const followers = (pyro?.effects ?? []).filter(
    ({ droneId, timeS, deletedWith }) => !deletedWith && movedIds.has(droneId) && isInRange(range, timeS),
  );
  const effects = followers.map(({ id, timeS }) => {
    const toS = movedTime(timeS, range, edit);
    if (toS >= 0 && toS <= SHOW_LIMITS.durationS) return { id, fromS: timeS, toS };
    throw new RequestFailure(409, stagingMessages.effectLeavesShow({ timeS }));
  });
  const cutTimeOf = (timeS: number): number =>
    isInRange(range, timeS) ? Math.min(Math.max(movedTime(timeS, range, edit), 0), LATEST_CUT_S) : timeS;
  return { effects, track: cameras && movedIds.has(null) ? movesOf(cameras, cutTimeOf) : [] };
}

/** What takes back the retiming of the edit that made `revision`. */
export async function retimingBack({ path }: ShowFolder, revision: number): Promise<Retiming> {
  const file = join(path, retimingFileOf(revision));
  try {
    const done = retiming.parse(JSON.parse(await readFile(file, "utf8")));
    const back = <Move extends { fromS: number; toS: number }>(move: Move): Move => ({
      ...move,
      fromS: move.toS,
      toS: move.fromS,
    });
    return { effects: done.effects.map(back), track: done.track.map(back) };
  } catch (error) {
    if (codeOf(error) === "ENOENT") return NONE;
    throw unreadableData(file);
  }
}

/** Notes it for the next revision, and gives the staging to save with that. Whatever was moved since stays. */
export async function retimedStaging(folder: ShowFolder, wanted: Retiming): Promise<ShowStaging> {
  const file = join(folder.path, retimingFileOf(folder.summary.revision + 1));
  const pyro = wanted.effects.length > 0 ? await folder.staging.read("pyro") : undefined;
  const cameras = wanted.track.length > 0 ? await folder.staging.read("cameras") : undefined;
  if (!pyro && !cameras) return discard(file).then(() => ({}));
  const timeOf = new Map(pyro?.effects.map(({ id, timeS }) => [id, timeS]));
  const done = wanted.effects.filter(({ id, fromS }) => timeOf.get(id) === fromS);
  for (const { id, toS } of done) timeOf.set(id, toS);
  const moved = cameras && movedTrack(cameras, wanted.track);
  await writeAtomically(file, JSON.stringify({ effects: done, track: moved?.done ?? [] } satisfies Retiming));
  const effects = pyro?.effects.map((effect) => ({ ...effect, timeS: timeOf.get(effect.id) ?? effect.timeS })) ?? [];
  return { pyro: pyro && { ...pyro, effects }, cameras: moved?.track };
}
