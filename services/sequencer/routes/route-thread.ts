import { workerData } from "node:worker_threads";
import type { RouteOptions, RoutePreview } from "#contract/api/route-schemas.ts";
import { makeRoute, type Route } from "#engines/flight-paths/make-route.ts";
import { previewPath } from "#engines/flight-paths/preview-path.ts";
import { readTrack } from "#formats/gps-logs/read-track.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";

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
