// Where a sheet lies: on the stage, and among a map's tiles.
import { Matrix3, Vector4 } from "three";
import type { VenueMap } from "#contract/api/map-schemas.ts";
import { type Datum, datumFromWgs84 } from "#core/geo/map-datum.ts";
import type { StageProjection } from "#core/geo/stage-projection.ts";
import { latLonOf, type TileId, tilePointOf, tileRangeOf } from "#core/geo/web-mercator.ts";
import { inScene } from "#session/swarm/scene-frame.ts";

export const TILE_PX = 256;
export const SHEET_TILES = 6;
export const SHEET_PX = SHEET_TILES * TILE_PX;
const MOST_TILES = 64;
/** A map's coarsest tiles are shrunk by at most this many zoom levels. */
const MOST_SHRINKING = 4;

/** The uniforms of `MAP_PAINT` for a sheet with this centre. It is placed as an aircraft's GPS position is. */
export function placeOnStage(centre: TileId, stage: StageProjection): { place: Vector4; bend: number } {
  const { latitude, longitude } = latLonOf(centre);
  const northM = stage.northM(latitude);
  const centreM = inScene({ x: 100 * northM, y: 100 * stage.eastM(longitude), z: 0 });
  const sidesPerM = Math.abs(2 ** centre.z / 360 / SHEET_TILES / stage.eastM(stage.anchor.longitude + 1));
  const stepM = 0.25 / sidesPerM;
  const [north, south] = [stepM, -stepM].map(
    (awayM) =>
      (tilePointOf({ latitude: stage.latitude(northM + awayM), longitude }, centre.z).y - centre.y) / SHEET_TILES,
  );
  return {
    place: new Vector4(centreM.x, centreM.z, sidesPerM, (south - north) / (2 * stepM)),
    bend: (south + north) / (2 * stepM ** 2),
  };
}

/**
 * Where a map of this datum has the sheet's centre, and how a square around that is stretched onto the sheet, in
 * pixels. GCJ-02's shift changes by up to 3 m in a kilometre.
 */
export function placeInDatum(centre: TileId, datum: Datum): { centre: TileId; sheetFromOwn?: Matrix3 } {
  if (datum === "wgs84") return { centre };
  const { z } = centre;
  const ownOf = (east: number, south: number): { x: number; y: number } =>
    tilePointOf(datumFromWgs84(latLonOf({ z, x: centre.x + east, y: centre.y + south }), datum), z);
  const [middle, east, south] = [ownOf(0, 0), ownOf(1, 0), ownOf(0, 1)];
  // On whole pixels, so that the tiles meet without a seam.
  const [x, y] = [middle.x, middle.y].map((tiles) => Math.round(tiles * TILE_PX) / TILE_PX);
  const halfPx = SHEET_PX / 2;
  const ownFromSheet = new Matrix3(
    ...([east.x - middle.x, south.x - middle.x, halfPx + (middle.x - x) * TILE_PX] as const),
    ...([east.y - middle.y, south.y - middle.y, halfPx + (middle.y - y) * TILE_PX] as const),
    ...([0, 0, 1] as const),
  ).multiply(new Matrix3().makeTranslation(-halfPx, -halfPx));
  return { centre: { z, x, y }, sheetFromOwn: ownFromSheet.invert() };
}

/** The map's tiles under a sheet, from its centre outwards. Of a map that is too fine for it, the nearest or none. */
export function tilesUnder(centre: TileId, { minZoom, maxZoom, bounds }: VenueMap): TileId[] {
  if (minZoom - centre.z > MOST_SHRINKING) return [];
  const z = Math.max(minZoom, Math.min(maxZoom, centre.z));
  const scale = 2 ** (z - centre.z);
  const [middleX, middleY, half] = [centre.x * scale, centre.y * scale, (SHEET_TILES / 2) * scale];
  const range = tileRangeOf(bounds, z);
  const tiles: TileId[] = [];
  for (let y = Math.max(range.y, Math.floor(middleY - half)); y < Math.min(range.y + range.rows, middleY + half); y++) {
    for (let x = Math.floor(middleX - half); x < middleX + half; x++) {
      if (((x - range.x) & (2 ** z - 1)) < range.columns) tiles.push({ z, x, y });
    }
  }
  const away = ({ x, y }: TileId): number => Math.hypot(x + 0.5 - middleX, y + 0.5 - middleY);
  return tiles.sort((a, b) => away(a) - away(b)).slice(0, MOST_TILES);
}
