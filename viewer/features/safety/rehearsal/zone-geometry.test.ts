import { expect, test } from "vitest";
import { zoneGeometry, zoneTexels } from "./zone-geometry.ts";

const grid = { cornerCm: { x: 1000, y: -300 }, cellCm: 100, rows: 1, columns: 3, cells: btoa("\x00\x01\x02") };

test("the first cell lies in the south-west, and the mesh follows the terrain where there is one", () => {
  const { position, uv } = zoneGeometry(grid, (xM) => (xM > -1 ? 7 : undefined)).attributes;
  const cornerAt = (u: number, v: number) => {
    const at = [...Array(uv.count).keys()].find((at) => uv.getX(at) === u && uv.getY(at) === v) ?? NaN;
    return [position.getX(at), position.getY(at), position.getZ(at)];
  };
  expect(cornerAt(0, 0)).toEqual([-3, 0, -10]);
  expect(cornerAt(1, 1)).toEqual([0, expect.closeTo(7.2), -11]);
});

test("a cell that breaks a fence is in the zone too", () => {
  expect([...zoneTexels(grid)]).toEqual([0, 0, 255, 0, 255, 255]);
});
