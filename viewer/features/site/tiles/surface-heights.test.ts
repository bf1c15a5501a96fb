import { BoxGeometry, Group, Mesh, PlaneGeometry } from "three";
import { expect, test } from "vitest";
import { surfaceHeightsM } from "./surface-heights.ts";

test("the surface has the ground, a roof in the north-east and a thin mast, and nothing where the tiles end", () => {
  const ground = new Mesh(new PlaneGeometry(28, 48).rotateX(-Math.PI / 2).translate(10, 2, 0));
  const house = new Mesh(new BoxGeometry(8, 12, 8).translate(20, 6, -20));
  const mast = new Mesh(new BoxGeometry(0.2, 30, 0.2).translate(3, 15, 13));
  const none = -Infinity;
  expect(surfaceHeightsM(new Group().add(ground, house, mast), 50, 5).map((row) => row.map(Math.round))).toEqual([
    [none, none, 2, 2, 12],
    [none, none, 2, 2, 2],
    [none, none, 2, 2, 2],
    [none, none, 30, 2, 2],
    [none, none, 2, 2, 2],
  ]);
});
