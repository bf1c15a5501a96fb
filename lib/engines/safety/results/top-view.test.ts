import { expect, test } from "vitest";
import { TopView } from "./top-view.ts";

test("the outline has the corners of everywhere that was visited, and nothing from within", () => {
  const view = new TopView();
  view.start(5, 6);
  for (let x = 0; x <= 100; x++) for (let y = 0; y <= 50; y++) view.visit(x, y);
  view.visit(50, 90);
  expect(view.finish()).toEqual({ startsCm: [5, 6], outlineCm: [0, 0, 100, 0, 100, 50, 50, 90, 0, 50] });
});

test("a large swarm's starts are sampled", () => {
  const view = new TopView();
  for (let drone = 0; drone < 10_000; drone++) view.start(drone, drone % 100);
  expect(view.finish().startsCm).toHaveLength(4000);
});
