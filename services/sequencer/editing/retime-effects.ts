// Effects keep their place in the flight when its keys are moved or stretched in time, and when that is undone.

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
import { playingSections } from "#model/curves/curve-player.ts";
import { isInRange, movedTime } from "#model/curves/edit-keys.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { writeAtomically } from "#runtime/storage/atomic-file.ts";
import { discard } from "#runtime/storage/discard.ts";
import type { ShowFolder } from "../curve-store/show-folder.ts";
import { retimingFileOf } from "../curve-store/staging-files.ts";
import { unreadableData } from "../library/refusals.ts";

const retiming = z.array(z.object({ id: z.int(), fromS: z.number(), toS: z.number() }));
export type Retiming = z.infer<typeof retiming>;

/** An effect follows its drone's whole position. One on the ground follows when every drone is retimed. */
export async function retimingBy(folder: ShowFolder, show: CurveShow, edit: KeyEdit): Promise<Retiming> {
  const { curves = CURVES, startS = 0, endS = SHOW_LIMITS.durationS, moveS = 0, scaleTime = 1 } = edit;
  const movesFlight = (moveS !== 0 || scaleTime !== 1) && CURVES.slice(0, 3).every((curve) => curves.includes(curve));
  const pyro = movesFlight && (await folder.staging.read("pyro"));
  if (!pyro) return [];
  const playing = playingSections(show);
  const named = edit.ids === undefined ? undefined : new Set(parseIdRanges(edit.ids));
  const onTrack = new Set(edit.track === undefined ? playing : show.tracks[edit.track].sections);
  const moved = playing.filter((section) => onTrack.has(section) && named?.has(section.droneId) !== false);
  const movedIds = new Set<number | null>(moved.map(({ droneId }) => droneId));
  if (moved.length === playing.length) movedIds.add(null);
  const range = { startS, endS };
  const effects = pyro.effects.filter(({ droneId, timeS }) => movedIds.has(droneId) && isInRange(range, timeS));
  return effects.map(({ id, timeS }) => {
    const toS = movedTime(timeS, range, edit);
    if (toS >= 0 && toS <= SHOW_LIMITS.durationS) return { id, fromS: timeS, toS };
    throw new RequestFailure(409, stagingMessages.effectLeavesShow({ timeS }));
  });
}

/** What takes back the retiming of the edit that made `revision`. */
export async function retimingBack({ path }: ShowFolder, revision: number): Promise<Retiming> {
  const file = join(path, retimingFileOf(revision));
  try {
    const done = retiming.parse(JSON.parse(await readFile(file, "utf8")));
    return done.map(({ id, fromS, toS }) => ({ id, fromS: toS, toS: fromS }));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return [];
    throw unreadableData(file);
  }
}

/** Notes it for the next revision, and gives the staging to save with that. An effect that was moved since stays. */
export async function retimedStaging(folder: ShowFolder, wanted: Retiming): Promise<ShowStaging> {
  const file = join(folder.path, retimingFileOf(folder.summary.revision + 1));
  const pyro = wanted.length > 0 && (await folder.staging.read("pyro"));
  if (!pyro) return discard(file).then(() => ({}));
  const timeOf = new Map(pyro.effects.map(({ id, timeS }) => [id, timeS]));
  const done = wanted.filter(({ id, fromS }) => timeOf.get(id) === fromS);
  for (const { id, toS } of done) timeOf.set(id, toS);
  await writeAtomically(file, JSON.stringify(done));
  const effects = pyro.effects.map((effect) => ({ ...effect, timeS: timeOf.get(effect.id) ?? effect.timeS }));
  return { pyro: { ...pyro, effects } };
}
