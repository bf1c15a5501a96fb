import { expect, test } from "vitest";
import { ClockFollower, STEER_MS } from "./clock-follower.ts";
import { ShowClock } from "./show-clock.ts";

function setUp() {
  let nowMs = 0;
  const clock = new ShowClock(() => nowMs);
  clock.load(60);
  clock.pause();
  const follower = new ClockFollower(clock, { jumpS: 0.3, silenceMs: 3000 });
  const tell = (timeS, isRunning = true) => {
    follower.reading = { timeS, atMs: nowMs, isRunning };
  };
  /** The show time at each millisecond. */
  const run = (ms, offsetS = 0) =>
    Array.from({ length: ms }, () => {
      if (++nowMs % STEER_MS === 0) follower.steer(offsetS);
      return clock.read().timeS;
    });
  return { clock, follower, tell, run };
}

test("it waits at 0 through the countdown, then plays at the other's time plus the offset", () => {
  const { clock, follower, tell, run } = setUp();
  expect(follower.status).toBe("waiting");
  tell(-2);
  expect(Math.max(...run(1450, 0.5))).toBe(0);
  expect(clock.read().state).toBe("paused");
  expect(run(1050, 0.5).at(-1)).toBeCloseTo(1, 6);
  expect([follower.status, clock.read().state]).toEqual(["locked", "playing"]);
});

test.each([0.2, -0.2])("an error of %s s is made up without a cut or a step backwards", (errorS) => {
  const { clock, tell, run } = setUp();
  tell(10);
  run(1000);
  const { seeks } = clock;
  tell(11 + errorS);
  const timesS = run(2500);
  expect(timesS).toEqual(timesS.toSorted((a, b) => a - b));
  expect(timesS.at(-1)).toBeCloseTo(13.5 + errorS, 3);
  expect(clock.seeks).toBe(seeks);
});

test("it jumps a large error, holds with the other, runs on in silence and stays at the end", () => {
  const { clock, follower, tell, run } = setUp();
  tell(10);
  run(100);
  tell(50);
  expect(run(50).at(-1)).toBeCloseTo(50.05);
  tell(52, false);
  expect(run(1000).at(-1)).toBe(52);
  tell(52);
  expect(run(4000).at(-1)).toBeCloseTo(56);
  expect(follower.status).toBe("freewheeling");
  expect(Math.min(...run(6000))).toBeGreaterThan(56);
  expect(clock.read()).toMatchObject({ state: "paused", timeS: 60 });
});

test("a countdown that falls silent does not start the show, which rejoins the clock when it returns", () => {
  const { clock, follower, tell, run } = setUp();
  tell(-5);
  run(7000);
  expect([follower.status, clock.read().state, clock.read().timeS]).toEqual(["waiting", "paused", 0]);
  tell(2);
  expect(run(1000).at(-1)).toBeCloseTo(3);
});

test("only a long nudge is a cut", () => {
  const { clock } = setUp();
  clock.seek(5);
  const { seeks } = clock;
  clock.nudge(-0.25);
  expect([clock.read().timeS, clock.seeks]).toEqual([4.75, seeks]);
  clock.nudge(-9);
  expect([clock.read().timeS, clock.seeks]).toEqual([0, seeks + 1]);
});

test("the countdown allows for the offset, and there is none once the clock stands, is silent or has started", () => {
  const { follower, tell, run } = setUp();
  expect(follower.countdownS(0)).toBeUndefined();
  tell(-600);
  run(2000);
  expect([follower.countdownS(0), follower.countdownS(8), follower.countdownS(598)]).toEqual([598, 590, undefined]);
  run(1100);
  expect(follower.countdownS(0)).toBeUndefined();
  tell(-600, false);
  expect(follower.countdownS(0)).toBeUndefined();
});

test.each([
  ["23:55 to a start at 00:05", 86_100, 300, 600],
  ["23:50 to a start at midnight", 85_800, 0, 600],
  ["00:00:10, after a start at 23:59:50", 10, 86_390, undefined],
])("timecode counts across midnight: %s", (_, timeS, startS, countdownS) => {
  const { follower } = setUp();
  follower.reading = { timeS, atMs: 0, isRunning: true, periodS: 86_400 };
  expect(follower.countdownS(-startS)).toBe(countdownS);
});
