import { expect, test } from "vitest";
import { nowMs } from "#core/time/clock.ts";
import { msSince } from "#core/time/time-stamp.ts";
import { Predecessors } from "./predecessors.ts";

const stamp = { savedAtMs: 5, boot: { atMs: 0, id: "another machine" }, clock: { id: "old", atMs: 40_000 } };

test("another machine's stamp is dated by the quickest message of its clock, and never by its wall clock", () => {
  const predecessors = new Predecessors();
  expect(predecessors.timeOf(stamp)).toBeUndefined();
  const heardAtMs = Math.round(nowMs()) - 3_600_000;
  predecessors.hear({ clockId: "old", sentAtMs: 38_000 }, heardAtMs);
  predecessors.hear({ clockId: "old", sentAtMs: 39_000 }, heardAtMs + 1700);
  predecessors.hear({ clockId: "other", sentAtMs: 0 }, heardAtMs);
  expect(predecessors.timeOf(stamp)).toBe(heardAtMs + 2000);
  expect(Math.round(msSince(predecessors.adopt(stamp)) / 600_000)).toBe(6);
});
