import { CURVES, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import type { Omission, StoredOmission } from "#contract/unchecked/omissions.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { PLAYBACK_RATE_HZ } from "#core/time/playhead.ts";
import { CurveFitter, type Tolerances } from "#model/curves/curve-fitter.ts";
import type { KeyCollector } from "#model/curves/key-collector.ts";
import { CURVE_LIMITS, isWithinReach } from "#model/curves/limits.ts";
import type { SectionPack } from "#model/curves/section-pack.ts";
import { FIRST_ANGLE, FIRST_LED, LINEAR, STEP } from "#model/curves/segment.ts";
import type { Player, Poses } from "#model/swarm/player.ts";
import type { Path } from "./path.ts";

const BRIGHTNESS = CURVES.indexOf("brightness");
/** Across a longer gap between frames, drones hold instead of interpolating, as in playback. */
const LONGEST_GLIDE_S = 2;

export interface Baked {
  /** The drone of each of the pack's sections. */
  ids: Uint16Array;
  pack: SectionPack;
  warnings: CodedMessage[];
  omissions: StoredOmission[];
}

/**
 * Fits curves that are within the tolerances at each of the player's frames. `paths`, one per drone, replace the
 * player's positions. Progress goes from 0 to 1.
 */
export async function bake(
  player: Player,
  tolerances: Tolerances,
  onProgress?: (share: number) => void,
  paths?: readonly Path[],
): Promise<Baked> {
  const { ids, durationS } = player;
  if (durationS > SHOW_LIMITS.durationS) {
    const reason = libraryMessages.bakeTooLong({ durationS: Math.ceil(durationS), mostS: SHOW_LIMITS.durationS });
    throw new RequestFailure(413, reason);
  }
  const fitter = new CurveFitter(ids.length, tolerances);
  for (const [row, path] of paths?.entries() ?? []) addPositionKeys(fitter.keys, row, path);
  const strayRows = new Set<number>();
  let lastS = 0;
  for (let timeS: number | undefined = 0; timeS !== undefined; timeS = await frameAfter(player, timeS)) {
    if (timeS - lastS > LONGEST_GLIDE_S) holdAll(fitter, ids.length);
    lastS = timeS;
    addFrame(fitter, await player.sample(timeS), timeS, strayRows, !paths);
    if (fitter.keys.size > CURVE_LIMITS.keys) {
      throw new RequestFailure(413, libraryMessages.bakeTooManyKeys({ most: CURVE_LIMITS.keys }));
    }
    onProgress?.(durationS > 0 ? timeS / durationS : 1);
  }
  for (let row = 0; row < ids.length; row++) {
    for (let curve = 0; curve < BRIGHTNESS; curve++) fitter.finish(row, curve);
    // Its last key makes the show as long as the recording, even if nothing moves.
    fitter.end(row, BRIGHTNESS, LINEAR);
  }
  const reachKm = CURVE_LIMITS.positionCm / 100_000;
  const stray = libraryMessages.bakeDarkensFarDrones({ reachKm, count: strayRows.size });
  const baked = { ids, pack: fitter.keys.drain() };
  if (strayRows.size === 0) return { ...baked, warnings: [], omissions: [] };
  const omission: Omission = { code: "dronesOutOfReach", params: { count: `${strayRows.size}` } };
  return { ...baked, warnings: [stray], omissions: [omission] };
}

/** Skips keys where an axis is constant. An axis that is always 0 gets none. */
export function addPositionKeys(keys: KeyCollector, row: number, { timesS, positionsCm }: Path): void {
  for (let axis = 0; axis < 3; axis++) {
    const isStill = timesS.every((_, at) => positionsCm[at * 3 + axis] === positionsCm[axis]);
    for (let at = 0; at < timesS.length; at++) {
      const cm = positionsCm[at * 3 + axis];
      const isHeld = positionsCm[at * 3 - 3 + axis] === cm && positionsCm[at * 3 + 3 + axis] === cm;
      if (isStill ? at === 0 && cm !== 0 : !isHeld) keys.add(row * CURVES.length + axis, timesS[at], cm, LINEAR);
    }
  }
}

async function frameAfter(player: Player, timeS: number): Promise<number | undefined> {
  if (timeS >= player.durationS) return undefined;
  const nextS = player.frameBeside
    ? await player.frameBeside(timeS, 1)
    : (Math.round(timeS * PLAYBACK_RATE_HZ) + 1) / PLAYBACK_RATE_HZ;
  return Math.min(nextS ?? player.durationS, player.durationS);
}

function holdAll(fitter: CurveFitter, rows: number): void {
  for (let row = 0; row < rows; row++) {
    for (let curve = 0; curve < CURVES.length; curve++) fitter.end(row, curve, STEP);
  }
}

function addFrame(
  fitter: CurveFitter,
  poses: Poses,
  timeS: number,
  strayRows: Set<number>,
  fitsPositions: boolean,
): void {
  const { positionsCm, attitudesDeg, colors } = poses;
  const hasAttitudes = attitudesDeg.length > 0;
  for (let row = 0; row < colors.length / 4; row++) {
    const isThere = isWithinReach(positionsCm, row * 3);
    if (isThere) {
      for (let axis = 0; axis < 3; axis++) {
        if (fitsPositions) fitter.add(row, axis, timeS, positionsCm[row * 3 + axis]);
        fitter.add(row, FIRST_ANGLE + axis, timeS, hasAttitudes ? attitudesDeg[row * 3 + axis] : 0);
      }
    } else {
      if (!Number.isNaN(positionsCm[row * 3])) strayRows.add(row);
      for (let curve = 0; curve < FIRST_LED; curve++) fitter.end(row, curve, STEP);
    }
    for (let part = 0; part < 4; part++) fitter.add(row, FIRST_LED + part, timeS, isThere ? colors[row * 4 + part] : 0);
  }
}
