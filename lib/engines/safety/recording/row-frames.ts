import { MAX_DRONES } from "#core/drones/columns.ts";
import type { RecordingIndex } from "#formats/recording/format.ts";
import { readFrames } from "#formats/recording/read-frames.ts";
import type { AircraftRoster } from "#model/swarm/aircraft-states.ts";

/** A frame with a row for every drone of its recording. */
export interface RowFrame {
  timeS: number;
  /** Drones jumped here rather than flew. */
  isCut: boolean;
  /** The latest of each drone; NaN for one that has had none. */
  positionsCm: Float32Array;
  sampledAtS: Float64Array;
  roster?: AircraftRoster | undefined;
  /** 1 for a row whose position was not reported, but filled in. */
  isFilledIn?: Uint8Array | undefined;
}

/** A drone that a frame lacks has only sent nothing new. Each frame's arrays are its own. */
export async function* rowFrames(path: string, index: RecordingIndex): AsyncGenerator<RowFrame> {
  const allIds = index.contents.ids;
  const rowOf = new Int32Array(MAX_DRONES).fill(-1);
  for (const [row, id] of allIds.entries()) rowOf[id] = row;
  const latestCm = new Float32Array(allIds.length * 3).fill(Number.NaN);
  const latestS = new Float64Array(allIds.length).fill(Number.NaN);
  for await (const { timeS, isCut, roster, ids, positionsCm, sampledAtS } of readFrames(path, index)) {
    for (let place = 0; place < ids.length; place++) {
      const row = rowOf[ids[place]];
      if (row < 0) continue;
      // A sample's time can go back only at a cut, such as a change of its drone's owner.
      latestS[row] = isCut ? sampledAtS[place] : Math.max(sampledAtS[place], latestS[row] || sampledAtS[place]);
      for (let axis = 0; axis < 3; axis++) latestCm[row * 3 + axis] = positionsCm[place * 3 + axis];
    }
    yield { timeS, isCut, roster, positionsCm: latestCm.slice(), sampledAtS: latestS.slice() };
  }
}

/** NaN if the drone is missing from either. */
export function cmBetween(aCm: Float32Array, bCm: Float32Array, row: number): number {
  const north = aCm[row * 3] - bCm[row * 3];
  const east = aCm[row * 3 + 1] - bCm[row * 3 + 1];
  const up = aCm[row * 3 + 2] - bCm[row * 3 + 2];
  return Math.sqrt(north * north + east * east + up * up);
}
