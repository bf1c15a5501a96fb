import { expect, test } from "vitest";
import { msSince } from "./time-stamp.ts";

const HOUR_MS = 3_600_000;
const stamp = (savedAtMs, uptimeMs, id) => ({ savedAtMs, boot: { atMs: savedAtMs - uptimeMs, id } });

test.each([-30, -1, 0, 1, 30])("a wall clock that is set by %i h changes no duration", (hours) => {
  expect(msSince(stamp(1e12, 60_000, "a"), stamp(1e12 + 4000 + hours * HOUR_MS, 64_000, "a"))).toBe(4000);
});

test("without a boot id, a step that cannot be a reboot is taken out", () => {
  expect(msSince(stamp(1e12, 2 * HOUR_MS), stamp(1e12 + 4000 - HOUR_MS, 2 * HOUR_MS + 4000))).toBe(4000);
  expect(msSince(stamp(1e12, 2 * HOUR_MS), stamp(1e12 + 4000 + HOUR_MS, 2 * HOUR_MS + 4000))).toBe(4000);
});

test("after a reboot the wall clock counts, however alike the uptimes are", () => {
  expect(msSince(stamp(1e12, 60_000, "a"), stamp(1e12 + HOUR_MS, 64_000, "b"))).toBe(HOUR_MS);
  expect(msSince(stamp(1e12, 60_000), stamp(1e12 + HOUR_MS, 64_000))).toBe(HOUR_MS);
});
