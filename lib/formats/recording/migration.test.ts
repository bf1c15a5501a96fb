import { expect, test } from "vitest";
import { CONTENTS_NAME, contentsOf } from "./contents.ts";
import { startedAtMsOf } from "./migration.ts";

test.each([
  ["It was recovered after an interruption, and may lack its last 2 s.", true],
  ["It stopped early, because the disk was full.", true],
  ["It stopped at the greatest length that a show can have.", true],
  ["Frames are missing (3) in a gap at 12.50 s: the disk or the processor was too slow.", true],
  ["Frames are missing (3) in a gap at 4.00 s: the disk or the processor was too slow.", false],
  ["It starts at the first position, 2.0 s into the log.", false],
])("format 1's warning %j means that it was cut short: %s", (warnings, isCutShort) => {
  const fields = { format: "1", name: "", createdAt: "2026-01-01T00:00:00Z", droneIds: "1", hasAttitudes: "false" };
  const metadata = new Map(Object.entries({ ...fields, warnings }));
  expect(contentsOf({ name: CONTENTS_NAME, metadata }, 12.5).omissions).toHaveLength(isCutShort ? 1 : 0);
});

test("format 1 started with its first frame, unless it was imported", () => {
  const chunks = [{ messageStartTime: 1_700_000_000_000_000_000n }];
  const startOf = (warnings) => startedAtMsOf({ chunks, contents: { hasSampleTimes: false, warnings } });
  expect(startOf([])).toBe(1.7e12);
  expect(startOf([{ detail: "Local coordinates are taken as they are." }])).toBeUndefined();
});
