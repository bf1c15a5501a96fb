// Reads the venue's models and indexes them, which would hold up the simulation's steps.
import type { VenueModel } from "#contract/api/venue-schemas.ts";
import { solidsOf } from "#engines/simulation/falls/ground.ts";
import { modelTriangles } from "#model/site/model-triangles.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";

export type ModelFiles = Array<{ model: VenueModel; glb: Uint8Array }>;

const MOST_TRIANGLES = 200_000;

export const solidsTask = exposeTask(async (files: ModelFiles) => {
  const models: Float32Array[] = [];
  const leftOut: Array<{ name: string; error: unknown }> = [];
  let room = MOST_TRIANGLES;
  for (const { model, glb } of files) {
    try {
      const triangles = await modelTriangles(glb, model, room);
      room -= triangles.length / 9;
      models.push(triangles);
    } catch (error) {
      leftOut.push({ name: model.name, error });
    }
  }
  return { solids: await solidsOf(models), leftOut };
});
