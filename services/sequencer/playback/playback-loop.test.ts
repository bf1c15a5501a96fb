import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ShowClock } from "../clock/show-clock.ts";
import { PlaybackLoop } from "./playback-loop.ts";

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

/** Timers here are 3 ms late. */
function play(player, prepare = (_clock) => {}) {
  const clock = new ShowClock(Date.now);
  clock.load(100);
  prepare(clock);
  clock.play();
  const frames = [];
  const timers = {
    now: Date.now,
    after: (delayMs, task) => clearTimeout.bind(null, setTimeout(task, Math.max(0, delayMs) + 3)),
  };
  const onFrame = ({ poses, isCut }) => frames.push({ shown: poses, isCut });
  return { clock, frames, playback: new PlaybackLoop(player, clock, timers, onFrame, expect.unreachable) };
}

test("curves play at 30 Hz however late timers are, and a paused picture is repeated", async () => {
  const { clock, frames, playback } = play({ sample: (timeS) => timeS });
  await vi.advanceTimersByTimeAsync(9990);
  expect(frames).toHaveLength(300);
  clock.pause();
  playback.wake();
  await vi.advanceTimersByTimeAsync(1000);
  expect(frames.slice(300).map(({ shown }) => shown)).toEqual(Array(4).fill(9.99));
});

test("a seek and a loop's wrap are cuts, and nothing else is", async () => {
  const { clock, frames, playback } = play({ sample: (timeS) => timeS }, (it) =>
    it.adjust({ loop: { startS: 50, endS: 51 } }),
  );
  await vi.advanceTimersByTimeAsync(500);
  clock.seek(50.5);
  playback.wake();
  await vi.advanceTimersByTimeAsync(1000);
  expect(frames.filter(({ isCut }) => isCut).map(({ shown }) => Math.floor(shown * 10) / 10)).toEqual([0, 50.5, 50]);
});

test("every frame of a recording is shown, even those that jitter bunched", async () => {
  const timesS = Array.from({ length: 90 }, (_, i) => i / 30 + (i % 5 === 3 ? 0.032 : 0));
  const { frames } = play({
    sample: (timeS) => timesS.findLastIndex((atS) => atS <= timeS),
    frameBeside: async (timeS) => timesS.find((atS) => atS > timeS),
  });
  await vi.advanceTimersByTimeAsync(3100);
  expect([...new Set(frames.map(({ shown }) => shown))]).toEqual(timesS.map((_, i) => i));
});
