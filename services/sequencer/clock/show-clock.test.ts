import { expect, test } from "vitest";
import { ShowClock } from "./show-clock.ts";

function setUp() {
  let nowMs = 5000;
  const clock = new ShowClock(() => nowMs);
  clock.load(10_000);
  function after(elapsedMs) {
    nowMs += elapsedMs;
    const { state, timeS } = clock.read();
    return [state, Number(timeS.toFixed(6))];
  }
  return { clock, after };
}

test("two hours of being read at odd moments add no drift", () => {
  const { clock, after } = setUp();
  clock.play();
  for (let i = 0; i < 216_000; i++) after(i % 3 === 0 ? 34 : 33);
  expect(after(0)).toEqual(["playing", 7200]);
});

test("a change of rate, and a pause, keep the time that has passed", () => {
  const { clock, after } = setUp();
  clock.play();
  after(1000);
  clock.adjust({ rate: 8 });
  after(500);
  clock.pause();
  expect(after(9000)).toEqual(["paused", 5]);
});

test("seeking while stopped pauses there, and stopping returns to 0", () => {
  const { clock, after } = setUp();
  clock.seek(12);
  expect(after(1000)).toEqual(["paused", 12]);
  clock.stop();
  expect(after(1000)).toEqual(["stopped", 0]);
});

test("it pauses at the end, and plays again from the start", () => {
  const { clock, after } = setUp();
  clock.load(2);
  clock.play();
  expect(after(5000)).toEqual(["paused", 2]);
  clock.play();
  expect(after(500)).toEqual(["playing", 0.5]);
});

test("only a clock that is not playing passes the end, and only when asked to", () => {
  const { clock, after } = setUp();
  clock.load(2);
  clock.seek(5);
  expect(after(0)).toEqual(["paused", 2]);
  clock.seek(5, { pastEnd: true });
  expect(after(1000)).toEqual(["paused", 5]);
  clock.play();
  expect(after(500)).toEqual(["playing", 0.5]);
  clock.seek(5, { pastEnd: true });
  expect(after(0)).toEqual(["paused", 2]);
});

test("it runs into a loop and round it, also one that ends with the show", () => {
  const { clock, after } = setUp();
  clock.load(6);
  clock.adjust({ loop: { startS: 4, endS: 60 } });
  clock.play();
  expect([after(5000), after(1000), after(4500)].map(([, timeS]) => timeS)).toEqual([5, 4, 4.5]);
});

test("a loop behind the playhead is played, at once or from the next Play", () => {
  const { clock, after } = setUp();
  clock.play();
  after(9000);
  clock.adjust({ loop: { startS: 4, endS: 6 } });
  expect([after(0), after(2500), clock.soughtS]).toEqual([["playing", 4], ["playing", 4.5], 4]);
  clock.pause();
  clock.adjust({ loop: { startS: 1, endS: 2 } });
  expect(after(1000)).toEqual(["paused", 4.5]);
  clock.play();
  expect(after(1250)).toEqual(["playing", 1.25]);
});

test("a seek past the loop ends it if the clock is playing, and keeps it otherwise", () => {
  const { clock, after } = setUp();
  clock.adjust({ loop: { startS: 4, endS: 6 } });
  clock.seek(20);
  expect(clock.read().loop).toEqual({ startS: 4, endS: 6 });
  clock.play();
  clock.seek(20);
  expect([after(1000), clock.read().loop]).toEqual([["playing", 21], null]);
});

test("a nudge over the loop's end goes round the loop", () => {
  const { clock, after } = setUp();
  clock.adjust({ loop: { startS: 4, endS: 6 } });
  clock.play();
  after(5875);
  clock.nudge(0.25);
  expect([after(0), clock.read().loop]).toEqual([["playing", 4.125], { startS: 4, endS: 6 }]);
});

test("a loop outside the show is refused together with the rate that came with it", () => {
  const { clock } = setUp();
  clock.load(6);
  expect(() => clock.adjust({ rate: 2, loop: { startS: 7, endS: 9 } })).toThrow(/loop is 7 to 9 s.*6 s/);
  expect(() => clock.adjust({ loop: { startS: 0, endS: 1 / 30 } })).toThrow("loop is 0 to 0.033 s.");
  expect(clock.read()).toMatchObject({ rate: 1, loop: null });
});

test("a still formation plays until it is stopped", () => {
  const { clock, after } = setUp();
  clock.load(0);
  clock.play();
  expect(after(5000)).toEqual(["playing", 0]);
});
