import { workerData } from "node:worker_threads";
import type { RouteOptions, RoutePreview } from "../../../lib/api/route-schemas.ts";
import { makeRoute, type Route } from "../../../lib/routes/make-route.ts";
import { previewPath } from "../../../lib/routes/preview-path.ts";
import { answerWith } from "../../../lib/service/thread-task.ts";
import { HeightField } from "../../../lib/terrain/height-field.ts";
import { readTrack } from "../../../lib/tracks/read-track.ts";

export interface RouteOrder {
  bytes: Uint8Array;
  options: RouteOptions;
  ground: Pick<HeightField, "map" | "terrain"> | undefined;
  isPreview: boolean;
}

export type MadeRoute = Pick<Route, "show" | "summary">;

const { bytes, options, ground, isPreview }: RouteOrder = workerData;
await answerWith(async (): Promise<RoutePreview | MadeRoute> => {
  const field = ground && new HeightField(ground.map, ground.terrain);
  const { show, summary, before, after } = makeRoute(await readTrack(bytes, options), options, field);
  return isPreview ? { route: summary, before: previewPath(before), after: previewPath(after) } : { show, summary };
});
