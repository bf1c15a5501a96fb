import { expect, onTestFinished, test, vi } from "vitest";
import { untilLoaded } from "./until-loaded.ts";

const HANGING = new Promise(() => {});

test("scenery that hangs ends the video with a reason", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const waiting = untilLoaded(HANGING, new AbortController().signal);
  vi.runAllTimers();
  await expect(waiting).rejects.toMatchObject({ obstacle: "scenery" });
});

test("Cancel does not wait for scenery", async () => {
  const cancel = new AbortController();
  const waiting = untilLoaded(HANGING, cancel.signal);
  cancel.abort();
  await expect(waiting).rejects.toMatchObject({ name: "AbortError" });
});
