import { BoxGeometry, type BufferGeometry, Group, Mesh, PlaneGeometry } from "three";
import { expect, test } from "vitest";
import { groundLevelM } from "./ground-level.ts";

const levelOf = (...shapes: BufferGeometry[]): number | undefined => {
  const scenery = new Group().translateY(7);
  for (const shape of shapes) scenery.add(new Mesh(shape));
  return groundLevelM(scenery, 500);
};
const field = (slopeRad = 0) => new PlaneGeometry(400, 400).rotateX(slopeRad - Math.PI / 2);
const building = () => new BoxGeometry(60, 25, 40).translate(0, 12.5, 0);

test("on a hillside, the ground is the surface under the origin and not the lowest point", () => {
  expect(levelOf(field(0.1))).toBeCloseTo(7);
});

test("where a building stands at the origin, the ground is its foot and not its roof", () => {
  expect(levelOf(field(), building())).toBeCloseTo(7);
  expect(levelOf(building())).toBeCloseTo(7);
});

test("with nothing drawn, the ground is not known", () => {
  expect(levelOf()).toBeUndefined();
});
