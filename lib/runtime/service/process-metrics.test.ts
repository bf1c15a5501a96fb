import { expect, onTestFinished, test, vi } from "vitest";
import { processMetrics } from "./process-metrics.ts";

test("the event loop's delay is measured only while somebody scrapes, and shows a stall at its length", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const clock = { startMs: Date.now(), stalledMs: 0 };
  vi.spyOn(performance, "now").mockImplementation(() => Date.now() - clock.startMs + clock.stalledMs);
  const metrics = processMetrics();
  expect(vi.getTimerCount()).toBe(0);

  await metrics.render();
  await metrics.render();
  vi.advanceTimersByTime(900);
  clock.stalledMs = 400;
  vi.advanceTimersByTime(100);
  const text = await metrics.render();
  expect(text).toContain('swarmstage_event_loop_delay_seconds_bucket{le="0.002"} 9\n');
  expect(text).toContain("swarmstage_event_loop_delay_seconds_sum 0.4\n");

  vi.advanceTimersByTime(121_000);
  expect(vi.getTimerCount()).toBe(0);
});
