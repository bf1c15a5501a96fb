import { expect, test } from "vitest";
import { DynamicGeometry } from "./dynamic-geometry.ts";

test("a sketch asks for a picture only when it looks different, and keeps its vertices as it grows", () => {
  const sketch = DynamicGeometry.ofLines(0xffffff, 1);
  const draw = (count: number, y: number) => {
    for (let x = 0; x < count; x++) sketch.add({ x, y, z: 0.1 });
    return sketch.finish();
  };
  expect([draw(0, 0), draw(200, 1), draw(200, 1), draw(200, 2), draw(100, 2)]).toEqual([
    false,
    true,
    false,
    true,
    true,
  ]);
  const { attributes, drawRange } = sketch.object.geometry;
  expect([attributes.position.getX(3), attributes.position.getX(99), drawRange.count]).toEqual([3, 99, 100]);
  expect([draw(0, 0), sketch.object.visible, draw(0, 0)]).toEqual([true, false, false]);
});
