import { Vector2 } from "three";
import { expect, test } from "vitest";
import { datumFromWgs84 } from "#core/geo/map-datum.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { latLonOf, tilePointOf, WORLD } from "#core/geo/web-mercator.ts";
import { placeInDatum, placeOnStage, SHEET_PX, TILE_PX, tilesUnder } from "./sheet-geometry.ts";

function sheetAt(latitude: number, longitude: number, z: number) {
  const { x, y } = tilePointOf({ latitude, longitude }, z);
  const centre = { z, x: Math.round(x), y: Math.round(y) };
  return { centre, corner: latLonOf({ z, x: centre.x + 2.5, y: centre.y - 2.5 }) };
}
const CORNER_PX = new Vector2(5.5 * TILE_PX, 0.5 * TILE_PX);

test.each([
  [46.8, -92, 20],
  [69.6, 18.9, 11],
  [-36.8, 174.8, 12],
  [-16.8, 179.9999, 17],
])("at %d, %d, zoom %d, an aircraft is over its own pixel", (latitude, longitude, z) => {
  const stage = new StageProjection({ latitude, longitude, altitudeM: 0 });
  const { centre, corner } = sheetAt(latitude, longitude, z);
  const { place, bend } = placeOnStage(centre, stage);
  const [eastM, southM] = [stage.eastM(corner.longitude) - place.x, -stage.northM(corner.latitude) - place.y];
  const onSheet = new Vector2(eastM * place.z, southM * place.w + bend * southM ** 2).addScalar(0.5);
  expect(onSheet.multiplyScalar(SHEET_PX).distanceTo(CORNER_PX)).toBeLessThan(0.05);
});

test.each([16, 19])("a GCJ-02 map is shifted back to where GPS has it, at zoom %d", (z) => {
  const { centre, corner } = sheetAt(22.54, 114.06, z);
  const own = placeInDatum(centre, "gcj02");
  const { x, y } = tilePointOf(datumFromWgs84(corner, "gcj02"), z);
  const pixel = new Vector2(x - own.centre.x, y - own.centre.y).multiplyScalar(TILE_PX).addScalar(SHEET_PX / 2);
  expect(own.sheetFromOwn && pixel.applyMatrix3(own.sheetFromOwn).distanceTo(CORNER_PX)).toBeLessThan(0.5);
});

test("only tiles within a map's zooms and bounds are asked for", () => {
  const map = { minZoom: 3, maxZoom: 10, bounds: WORLD } as Parameters<typeof tilesUnder>[1];
  expect(tilesUnder({ z: 18, x: 1000, y: 2000 }, map)).toEqual([{ z: 10, x: 3, y: 7 }]);
  const fiji = { ...map, bounds: { west: 179.9, east: -179.9, south: 0.01, north: 0.1 } };
  expect(tilesUnder({ z: 10, x: 1024, y: 512 }, fiji).map(({ x, y }) => [x, y])).toEqual([
    [1023, 511],
    [1024, 511],
  ]);
});
