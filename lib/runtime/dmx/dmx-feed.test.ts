import { expect, test, vi } from "vitest";
import { dmxChange, NO_DMX } from "#contract/stream/dmx-levels.ts";
import { DmxFeed } from "./dmx-feed.ts";

test("a desk that two ingests hear fades on when one is lost, and different desks merge by the highest level", () => {
  const now = vi.spyOn(performance, "now");
  let take;
  const feed = new DmxFeed({ bus: { subscribe: (_, listener) => (take = listener) }, every() {} }, () => {});
  const hear = (atMs, instance, desk, level) => {
    now.mockReturnValue(atMs);
    const update = dmxChange(NO_DMX, new Map([[1, new Uint8Array(512).fill(level)]]));
    take({ instance, update, priorities: [100], desks: [desk] });
    return feed.levels.get(1)[0];
  };
  expect([hear(0, "a", "one", 200), hear(20, "a", "one", 190), hear(25, "b", "one", 200)]).toEqual([200, 190, 190]);
  expect(hear(200, "b", "one", 100)).toBe(100);
  expect([hear(210, "c", "other", 50), hear(220, "b", "one", 10)]).toEqual([100, 50]);
});
