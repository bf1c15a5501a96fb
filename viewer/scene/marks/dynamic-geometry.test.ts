import { expect, test } from "vitest";
import { DynamicGeometry } from "./dynamic-geometry.ts";

test("it asks for a render only when it looks different, and keeps its vertices as it grows", () => {
  const vertices = DynamicGeometry.ofLines(0xffffff, 1);
  const draw = (count: number, y: number) => {
    for (let x = 0; x < count; x++) vertices.add({ x, y, z: 0.1 });
    return vertices.finish();
  };
  expect([draw(0, 0), draw(200, 1), draw(200, 1), draw(200, 2), draw(100, 2)]).toEqual([
    false,
    true,
    false,
    true,
    true,
  ]);
  const { attributes, drawRange } = vertices.object.geometry;
  expect([attributes.position.getX(3), attributes.position.getX(99), drawRange.count]).toEqual([3, 99, 100]);
  expect([draw(0, 0), vertices.object.visible, draw(0, 0)]).toEqual([true, false, false]);
});
