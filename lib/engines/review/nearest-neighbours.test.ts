import { expect, test } from "vitest";
import { seededRandom } from "../demo/bench-show.ts";
import { nearestNeighbours } from "./nearest-neighbours.ts";

test.each([2, 9, 17, 130, 257])("each of %i drones has the closest approach that trying every pair gives", (count) => {
  const random = seededRandom(count);
  const fromCm = Float32Array.from({ length: count * 3 }, (_, at) => (at % 3 === 1 ? 0 : random() * 5000));
  const toCm = fromCm.map((cm) => cm + (random() - 0.3) * 900);
  const closestCm = (a, b) => {
    const [from, to] = [fromCm, toCm].map((cm) => [0, 1, 2].map((axis) => cm[b * 3 + axis] - cm[a * 3 + axis]));
    const way = to.map((cm, axis) => cm - from[axis]);
    const share = -way.reduce((sum, cm, axis) => sum + cm * from[axis], 0) / Math.hypot(...way) ** 2;
    return Math.hypot(...from.map((cm, axis) => cm + Math.max(0, Math.min(share, 1)) * way[axis]));
  };
  const rows = [...Array(count).keys()];
  const expected = rows.map((a) => Math.min(...rows.filter((b) => b !== a).map((b) => closestCm(a, b))));
  expect([...nearestNeighbours(fromCm, toCm).distancesCm]).toEqual(expected.map((cm) => expect.closeTo(cm, 2)));
});

test("an absent drone is nobody's neighbour", () => {
  const toCm = Float32Array.of(0, 0, 0, Number.NaN, Number.NaN, Number.NaN, 300, 0, 0);
  expect([...nearestNeighbours(new Float32Array(), toCm).rows]).toEqual([2, -1, 0]);
});
