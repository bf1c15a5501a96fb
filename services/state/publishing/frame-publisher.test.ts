import { create } from "@bufbuild/protobuf";
import { expect, onTestFinished, test, vi } from "vitest";
import { SYSTEM_TIMERS } from "#core/time/pacer.ts";
import { PendingBatch } from "#formats/mavlink/batch.ts";
import { InputFrameSchema } from "#proto";
import { SwarmState } from "../swarm/swarm-state.ts";
import { FramePublisher } from "./frame-publisher.ts";

test.each([
  [500, 60],
  [10_000, 20],
  [20_000, 10],
  [40_000, 10],
])("%i aircraft get %i frames a second, and no batch is left unpublished", (aircraft, perSecond) => {
  vi.useFakeTimers();
  const clock = vi.spyOn(SYSTEM_TIMERS, "now").mockImplementation(Date.now);
  onTestFinished(() => {
    clock.mockRestore();
    vi.useRealTimers();
  });
  const state = new SwarmState();
  const batch = new PendingBatch(0);
  for (let id = 0; id < aircraft; id++) batch.hear(id);
  state.live.apply(create(InputFrameSchema, { telemetry: batch.finish().telemetry }), 0);
  let publishedBatches = 0;
  const publisher = new FramePublisher({ publish() {} }, "epoch", state, () => publishedBatches++);

  for (let step = 0; step < 100; step++) {
    publisher.aircraftChanged(0);
    vi.advanceTimersByTime(10);
  }
  vi.advanceTimersByTime(100);
  // A pacer lets the first few go early.
  expect(publisher.sequence).toBeGreaterThanOrEqual(perSecond);
  expect(publisher.sequence).toBeLessThanOrEqual(perSecond + 4);
  expect(publishedBatches).toBe(100);
});
