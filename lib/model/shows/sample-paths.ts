import { PATHS } from "#contract/limits/drone-paths.ts";
import { rowOf } from "#contract/stream/attitudes.ts";
import type { Player } from "../swarm/player.ts";

/** Step `n` is at show time `n / PATHS.rateHz`. */
export interface PathRequest {
  /** Ascending. */
  ids: Uint16Array;
  firstStep: number;
  steps: number;
}

/** Each drone's samples in turn. They are NaN where it is not in the show. `pause` is awaited after each step. */
export async function samplePaths(
  player: Pick<Player, "ids" | "sample">,
  { ids, firstStep, steps }: PathRequest,
  pause?: () => Promise<unknown>,
): Promise<Float32Array<ArrayBuffer>> {
  const paths = new Float32Array(ids.length * steps * PATHS.sampleSize).fill(NaN);
  const rows = Array.from(ids, (id) => rowOf(id, player.ids));
  for (let step = 0; step < steps; step++) {
    const { positionsCm, attitudesDeg } = await player.sample((firstStep + step) / PATHS.rateHz);
    rows.forEach((row, index) => {
      if (row < 0) return;
      const at = (index * steps + step) * PATHS.sampleSize;
      for (let axis = 0; axis < 3; axis++) paths[at + axis] = positionsCm[row * 3 + axis];
      paths[at + 3] = attitudesDeg.length > 0 ? attitudesDeg[row * 3 + 2] : 0;
    });
    await pause?.();
  }
  return paths;
}
