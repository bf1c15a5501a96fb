// Which of a map's tiles an area needs.
import type { VenueMap } from "#contract/api/map-schemas.ts";
import { mapMessages } from "#contract/messages/maps.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { boundsInDatum } from "#core/geo/map-datum.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { type Bounds, type TileId, tileRangeOf, tilesOver, widthDegOf, zoomFor } from "#core/geo/web-mercator.ts";
import type { AreaGrid, MapTile } from "#model/maps/fetch-maps.ts";

const MOST_OFFLINE_TILES = 10_000;

/** The tiles in about the grid's detail, with the nearest coarser one for each that is missing. Coarse ones first. */
export async function tilesFor(
  map: VenueMap,
  { bounds, rows }: AreaGrid,
  most: number,
  read: (id: TileId) => Promise<MapTile | undefined>,
): Promise<MapTile[]> {
  const area = overlapOf(boundsInDatum(bounds, map.datum), map.bounds);
  if (!area) return [];
  const heightM = new StageProjection({ latitude: bounds.south, longitude: 0, altitudeM: 0 }).northM(bounds.north);
  let z = Math.max(map.minZoom, Math.min(map.maxZoom, zoomFor(heightM / rows || 0.01, bounds.south)));
  while (z > map.minZoom && countOf(area, z) > most) z--;
  checkCount(map, countOf(area, z), most);

  const found: MapTile[] = [];
  for (let wanted = tilesOver(area, z); z >= map.minZoom && wanted.length > 0; z--) {
    const tiles = await Promise.all(wanted.map(read));
    found.unshift(...tiles.filter((tile) => tile !== undefined));
    const parents = wanted.filter((_, at) => !tiles[at]).map(({ x, y }) => ({ z: z - 1, x: x >> 1, y: y >> 1 }));
    wanted = [...new Map(parents.map((tile) => [`${tile.x}/${tile.y}`, tile])).values()];
  }
  return found;
}

/** The square that reaches `radiusM` from the anchor, in the map's datum, and its tiles at every zoom. */
export function offlineArea(map: VenueMap, anchor: GeoPoint, radiusM: number): { bounds: Bounds; tiles: TileId[] } {
  const projection = new StageProjection(anchor);
  const [south, north] = [-radiusM, radiusM].map((northM) => Math.max(-90, Math.min(90, projection.latitude(northM))));
  const [west, east] = [-radiusM, radiusM].map((eastM) => projection.longitude(eastM));
  const bounds = boundsInDatum({ west, south, east, north }, map.datum);
  const zooms = Array.from({ length: map.maxZoom - map.minZoom + 1 }, (_, at) => map.minZoom + at);
  const count = zooms.reduce((sum, z) => sum + countOf(bounds, z), 0);
  checkCount(map, count, MOST_OFFLINE_TILES);
  return { bounds, tiles: zooms.flatMap((z) => tilesOver(bounds, z)) };
}

function overlapOf(area: Bounds, other: Bounds): Bounds | undefined {
  const [south, north] = [Math.max(area.south, other.south), Math.min(area.north, other.north)];
  if (south > north) return undefined;
  if ([area, other].some(({ west, east }) => east < west)) {
    return { ...(widthDegOf(area) < widthDegOf(other) ? area : other), south, north };
  }
  const [west, east] = [Math.max(area.west, other.west), Math.min(area.east, other.east)];
  return west > east ? undefined : { west, south, east, north };
}

function countOf(area: Bounds, z: number): number {
  const { columns, rows } = tileRangeOf(area, z);
  return columns * rows;
}

function checkCount({ name }: VenueMap, count: number, most: number): void {
  if (count > most) throw new RequestFailure(413, mapMessages.mapAreaTooLarge({ name, count, most }));
}
