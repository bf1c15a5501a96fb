import type { RouteOptions, RoutePreview } from "#contract/api/flight-path-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { type FlightPath, makeFlightPath } from "#engines/flight-paths/make-flight-path.ts";
import { flightPathOverSite } from "#engines/flight-paths/over-site.ts";
import { previewPath } from "#engines/flight-paths/preview-path.ts";
import { readGpsLog } from "#formats/gps-logs/read-gps-log.ts";
import { namingMisplacedShow } from "#formats/import/misplaced-show.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

export interface FlightPathOrder {
  bytes: Uint8Array;
  options: RouteOptions;
  /** `site` is the anchor, if the terrain has true heights. */
  ground: (Pick<HeightField, "map" | "terrain"> & { site: GeoPoint | undefined }) | undefined;
}

async function make({ bytes, options, ground }: FlightPathOrder): Promise<FlightPath> {
  const terrain = ground && new HeightField(ground.map, ground.terrain);
  const track = await namingMisplacedShow(bytes, options.filename, () => readGpsLog(bytes, options));
  if (terrain && ground.site) return flightPathOverSite(track, options, terrain, ground.site);
  return makeFlightPath(track, options, terrain);
}

export const flightPathCalls = exposeCalls({
  async preview(order: FlightPathOrder): Promise<RoutePreview> {
    const { summary, before, after } = await make(order);
    return { route: summary, before: previewPath(before), after: previewPath(after) };
  },
  create: (order: FlightPathOrder) => make(order).then(({ show, summary }) => ({ show, summary })),
});
