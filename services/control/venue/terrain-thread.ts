// Turns sampled heights into a height map's file, off the thread that serves tokens and the hold.

import { writeHeightMap } from "#formats/terrain/write-height-map.ts";
import { quantiseHeights } from "#model/terrain/quantise-heights.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";

export const heightMapTask = exposeTask(async ({ heightsM }: { heightsM: Float32Array }) => {
  const heights = quantiseHeights(heightsM);
  return heights && { png: writeHeightMap(heights.map), lowM: heights.lowM, highM: heights.highM };
});
