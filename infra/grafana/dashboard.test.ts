import { expect, test } from "vitest";
import { dashboard } from "./dashboard.ts";

test("the dashboard's file is what its source builds", async () => {
  await expect(`${JSON.stringify(dashboard, null, 2)}\n`).toMatchFileSnapshot("dashboards/swarmstage.json");
});

test("its panels fill every line of the grid, and no more", () => {
  const lines = [];
  for (const { y, w, h } of dashboard.panels.map(({ gridPos }) => gridPos)) {
    for (let line = y; line < y + h; line++) lines[line] = (lines[line] ?? 0) + w;
  }
  expect(new Set(lines)).toEqual(new Set([24]));
});
