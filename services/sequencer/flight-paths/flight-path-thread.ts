import type { RouteOptions, RoutePreview } from "#contract/api/route-schemas.ts";
import { makeRoute, type Route } from "#engines/flight-paths/make-route.ts";
import { previewPath } from "#engines/flight-paths/preview-path.ts";
import { readTrack } from "#formats/gps-logs/read-track.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

export interface RouteOrder {
  bytes: Uint8Array;
  options: RouteOptions;
  ground: Pick<HeightField, "map" | "terrain"> | undefined;
}

async function make({ bytes, options, ground }: RouteOrder): Promise<Route> {
  return makeRoute(await readTrack(bytes, options), options, ground && new HeightField(ground.map, ground.terrain));
}

export const routeCalls = exposeCalls({
  async preview(order: RouteOrder): Promise<RoutePreview> {
    const { summary, before, after } = await make(order);
    return { route: summary, before: previewPath(before), after: previewPath(after) };
  },
  create: (order: RouteOrder) => make(order).then(({ show, summary }) => ({ show, summary })),
});
