import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { HangWatch } from "./hang-watch.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function watched({ idleCores = 1, isSuspended = false, answers = false, hasStarted = true } = {}) {
  const [onSilent, onHung] = [vi.fn(), vi.fn()];
  const watch: HangWatch = new HangWatch({
    limitMs: 10_000,
    now: Date.now,
    idleProcessorMs: () => Date.now() * idleCores,
    isSuspended: () => isSuspended,
    ping: () => answers && watch.heard("pong"),
    onSilent,
    onHung,
  });
  if (hasStarted) watch.heard("started");
  return { watch, onSilent, onHung };
}

test("a service that answers is left alone", () => {
  const { onSilent } = watched({ answers: true });
  vi.advanceTimersByTime(600_000);
  expect(onSilent).not.toHaveBeenCalled();
});

test.each([
  ["on an idle machine", {}, 11],
  ["stopped by a signal on a busy machine", { idleCores: 0, isSuspended: true }, 10],
  ["on a busy machine", { idleCores: 0 }, 60],
  ["while it starts", { hasStarted: false }, 60],
])("a silent service %s is warned of, and then given up once", (_, machine, seconds) => {
  const { onSilent, onHung } = watched(machine);
  vi.advanceTimersByTime(seconds * 1000);
  expect(onSilent).toHaveBeenCalledOnce();
  expect(onHung).not.toHaveBeenCalled();
  vi.advanceTimersByTime(600_000);
  expect(onHung.mock.calls).toEqual([[seconds * 1000]]);
});

test("the count starts again after the machine slept, or the supervisor was paused", () => {
  const { onHung } = watched();
  for (let sleeps = 0; sleeps < 5; sleeps++) {
    vi.advanceTimersByTime(9000);
    vi.setSystemTime(Date.now() + 3_600_000);
  }
  expect(onHung).not.toHaveBeenCalled();
});

test("a late answer starts the count again", () => {
  const { watch, onHung } = watched();
  for (let answers = 0; answers < 5; answers++) {
    vi.advanceTimersByTime(10_000);
    watch.heard("pong");
  }
  expect(onHung).not.toHaveBeenCalled();
});
