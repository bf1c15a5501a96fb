// Reads the venue's models and indexes them, which would hold up the simulation's steps.
import { workerData } from "node:worker_threads";
import type { VenueModel } from "#contract/api/venue-schemas.ts";
import { modelTriangles } from "#model/site/model-triangles.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";
import { type Solids, solidsOf } from "./solids.ts";

export type SolidsOrder = Array<{ model: VenueModel; glb: Uint8Array }>;
export interface SolidsOutcome {
  solids: Solids;
  leftOut: Array<{ name: string; error: unknown }>;
}

const MOST_TRIANGLES = 200_000;

const order: SolidsOrder = workerData;
await answerWith<SolidsOutcome>(async () => {
  const models: Float32Array[] = [];
  const leftOut: SolidsOutcome["leftOut"] = [];
  let room = MOST_TRIANGLES;
  for (const { model, glb } of order) {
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
