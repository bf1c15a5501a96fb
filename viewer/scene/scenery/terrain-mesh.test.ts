import { Mesh, Raycaster, Vector3 } from "three";
import { expect, test } from "vitest";
import { WHITE } from "#model/terrain/height-map.ts";
import { drawable, TerrainMesh } from "./terrain-mesh.ts";

/** 40 m wide, with a peak of 30 m in its top right pixel but one. */
const MAP = { columns: 4, rows: 2, levels: Uint16Array.of(0, 0, WHITE, 0, 0, 0, 0, 0) };
const TERRAIN = { centreCm: { x: 10_000, y: 0 }, widthM: 40, bearingDeg: 0, lowM: -10, highM: 30 };

test.each([
  [0, 5, -105],
  [90, 5, -95],
])("at a bearing of %i°, the peak is drawn where the camera finds it", (bearingDeg, xM, zM) => {
  const terrainMesh = new TerrainMesh(MAP, { ...TERRAIN, bearingDeg });
  expect(terrainMesh.groundAtM(xM, zM)).toBeCloseTo(30);
  const down = new Raycaster(new Vector3(xM + 1e-4, 100, zM), new Vector3(0, -1, 0));
  expect(down.intersectObject(new Mesh(terrainMesh.geometry()))[0].point.y).toBeCloseTo(30, 1);
  expect(terrainMesh.groundAtM(0, 0)).toBeUndefined();
});

test("a line meets the slope, and passes over the peak or beside the map", () => {
  const terrainMesh = new TerrainMesh(MAP, TERRAIN);
  const eastwardAt = (yM: number, zM: number) =>
    terrainMesh.firstHit(new Vector3(-500, yM, zM), new Vector3(500, yM, zM));
  expect(eastwardAt(10, -105)).toBeCloseTo(0.5, 4);
  expect(eastwardAt(30.5, -105)).toBeUndefined();
  expect(eastwardAt(10, -115)).toBeUndefined();
  expect(terrainMesh.firstHit(new Vector3(-15, 90, -95), new Vector3(-15, -110, -95))).toBeCloseTo(0.5, 3);
});

test("a map that is too fine to draw is shrunk, and keeps its shape", () => {
  const [columns, rows] = [1200, 30];
  const levels = new Uint16Array(columns * rows).map((_, at) => 20 * (at % columns) + 900 * Math.floor(at / columns));
  const fine = { columns, rows, levels };
  const coarse = drawable(fine);
  expect(coarse.columns).toBe(513);
  const [before, after] = [fine, coarse].map((map) => new TerrainMesh(map, TERRAIN).groundAtM(12, -100.3));
  expect(after).toBeCloseTo(before ?? NaN, 0);
});
