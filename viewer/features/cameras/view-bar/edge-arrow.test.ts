import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { arrowTo } from "./edge-arrow.ts";

test.each([
  ["far to the right", [900, 0, -10], [486, 0, 0]],
  ["far above", [0, 900, -10], [0, -186, -90]],
  ["behind", [0, 5, 2000], [0, 186, 90]],
  ["behind and to the left", [-1000, 0, 1000], [-186, 186, 135]],
  ["in the picture", [4, 0, -10], [100, -14, 90]],
])("the arrow to a point %s", (_, place, expected) => {
  const { xPx, yPx, angleRad } = arrowTo(new Vector3(...place), new PerspectiveCamera(90, 2), 500, {
    across: 1,
    up: 0.8,
  });
  expect([xPx, yPx, MathUtils.radToDeg(angleRad)]).toEqual(expected.map((value) => expect.closeTo(value)));
});
