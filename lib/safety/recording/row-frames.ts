import { MAX_DRONES } from "../../columns/columns.ts";
import type { RecordingIndex } from "../../recording/format.ts";
import { readFrames } from "../../recording/read-frames.ts";

/** A position that stays for longer is not waiting for its next update: the drone stands still, or is silent. */
export const LONGEST_UPDATE_S = 1.25;

/** A frame with a row for every drone of its recording. */
export interface RowFrame {
  timeS: number;
  /** Nothing is known of the way from the frame before. */
  isCut: boolean;
  /** NaN for a drone that is not there. */
  positionsCm: Float32Array;
}

/** Each frame's array is its own. */
export async function* rowFrames(path: string, index: RecordingIndex): AsyncGenerator<RowFrame> {
  const allIds = index.contents.ids;
  const rowOf = new Int32Array(MAX_DRONES).fill(-1);
  for (const [row, id] of allIds.entries()) rowOf[id] = row;
  for await (const frame of readFrames(path, index)) {
    const positionsCm = new Float32Array(allIds.length * 3).fill(Number.NaN);
    for (let place = 0; place < frame.ids.length; place++) {
      const row = rowOf[frame.ids[place]];
      if (row < 0) continue;
      for (let axis = 0; axis < 3; axis++) positionsCm[row * 3 + axis] = frame.positionsCm[place * 3 + axis];
    }
    yield { timeS: frame.timeS, isCut: frame.isCut || frame.followsGap, positionsCm };
  }
}

/** NaN if the drone is missing from either. */
export function cmBetween(aCm: Float32Array, bCm: Float32Array, row: number): number {
  const north = aCm[row * 3] - bCm[row * 3];
  const east = aCm[row * 3 + 1] - bCm[row * 3 + 1];
  const up = aCm[row * 3 + 2] - bCm[row * 3 + 2];
  return Math.sqrt(north * north + east * east + up * up);
}
