import type { VenueMap } from "#contract/api/map-schemas.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { latLonOf, type TileId } from "#core/geo/web-mercator.ts";
import { degreesOf } from "#engines/permit/earth-polygons.ts";
import type { Imagery } from "#engines/permit/pack/contents.ts";
import type { MapFrame } from "#engines/permit/pack/map-frame.ts";
import type { Corner } from "#model/fences/polygons.ts";
import { fetchMapTiles } from "#model/maps/fetch-maps.ts";
import type { Bus } from "#runtime/bus/bus.ts";

/** About 200 to the inch on A4. */
const PIXELS = { columns: 1360, rows: 960 };

/** The site's imagery under a drawing. A map that cannot be read is named, and the pack goes on without it. */
export async function fetchImagery(bus: Bus, maps: VenueMap[], frame: MapFrame, anchor: GeoPoint): Promise<Imagery> {
  const stage = new StageProjection(anchor);
  const { latitude: north, longitude: west } = degreesOf(frame.northWest, stage);
  const { latitude: south, longitude: east } = degreesOf(frame.southEast, stage);
  const imagery: Imagery = { pictures: [], attributions: [], unreadable: [] };
  for (const map of maps.filter(({ heightEncoding }) => heightEncoding === null)) {
    const tiles = await fetchMapTiles(bus, map, { bounds: { west, south, east, north }, ...PIXELS }).catch(() => null);
    if (!tiles) imagery.unreadable.push(map.name);
    if (!tiles?.length) continue;
    const { wgs84FromDatum } = await import("#core/geo/map-datum.ts");
    const cornerOf = (tile: TileId): Corner => {
      const { latitude, longitude } = wgs84FromDatum(latLonOf(tile), map.datum);
      return { x: stage.northM(latitude) * CM_PER_M, y: stage.eastM(longitude) * CM_PER_M };
    };
    imagery.attributions.push(map.attribution || map.name);
    for (const { z, x, y, contentType, bytes } of tiles) {
      imagery.pictures.push({
        northWest: cornerOf({ z, x, y }),
        southEast: cornerOf({ z, x: x + 1, y: y + 1 }),
        dataUrl: `data:${contentType};base64,${Buffer.from(bytes).toString("base64")}`,
      });
    }
  }
  return imagery;
}
