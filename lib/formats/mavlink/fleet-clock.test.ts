import { expect, test } from "vitest";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { FleetClock } from "./fleet-clock.ts";

const START_MS = 100_370;
const trueS = (atMs) => (atMs - START_MS) / 1000;

/** Each drone reports once a second at a moment of its own, and is up to 20 ms late. */
function listen(fleet, drones, fromMs, toMs, clockOf = (_id, atMs) => trueS(atMs)) {
  for (let atMs = fromMs; atMs < toMs; atMs++) {
    for (let id = 0; id < drones; id++) {
      if (atMs % 1000 === (id * 617) % 1000) fleet.hear(id, Math.trunc(clockOf(id, atMs - ((atMs * 7) % 20))), atMs);
    }
  }
  return fleet.read(toMs);
}

test.each([
  ["in the countdown", 90_000],
  ["through the start", 98_000],
  ["in flight", 150_000],
])("whole seconds from 40 drones give the time to a frame, %s", (_, fromMs) => {
  const { timeS, isRunning } = listen(new FleetClock(), 40, fromMs, fromMs + 3000);
  expect(Math.abs(timeS - trueS(fromMs + 3000))).toBeLessThan(0.033);
  expect(isRunning).toBe(true);
});

test("one drone that reports ten times a second gives it to half that interval", () => {
  const fleet = new FleetClock();
  for (let atMs = 110_000; atMs <= 112_000; atMs += 100) fleet.hear(1, Math.trunc(trueS(atMs)), atMs);
  expect(Math.abs(fleet.read(112_000).timeS - trueS(112_000))).toBeLessThan(0.051);
});

test.each([Math.floor, Math.trunc])("a countdown rounded by %o never starts early, and is right from 1 s", (round) => {
  const fleet = new FleetClock();
  for (let atMs = 95_000; atMs <= 103_000; atMs += 100) {
    fleet.hear(1, round(trueS(atMs)), atMs);
    const errorS = fleet.read(atMs).timeS - trueS(atMs);
    if (atMs > 96_000) expect(trueS(atMs) < 1 ? errorS : Math.abs(errorS)).toBeLessThan(0.051);
  }
});

test.each([Math.floor, Math.trunc])(
  "the true time is within the doubt of one slow drone that rounds by %o",
  (round) => {
    for (const phaseMs of [0, 360, 380, 990]) {
      const fleet = new FleetClock();
      for (let atMs = 90_000 + phaseMs; atMs < 110_000; atMs += 1000) {
        fleet.hear(1, round(trueS(atMs)), atMs);
        const { timeS, doubtS } = fleet.read(atMs);
        expect(trueS(atMs)).toBeGreaterThanOrEqual(timeS - doubtS.less);
        expect(trueS(atMs)).toBeLessThanOrEqual(timeS + doubtS.more);
      }
    }
  },
);

test("strays are outvoted, however much they say", () => {
  const fleet = new FleetClock();
  for (let atMs = 152_000; atMs < 153_000; atMs++) fleet.hear(999, 7, atMs);
  const { timeS } = listen(fleet, 60, 150_000, 153_000, (id, atMs) => trueS(atMs) + (id % 3 === 0 ? 2 + id : 0));
  expect(Math.abs(timeS - trueS(153_000))).toBeLessThan(0.05);
});

test("it follows a fleet that is given a new start, stands still, loses its start or falls silent", () => {
  const fleet = new FleetClock();
  listen(fleet, 40, 150_000, 153_000);
  expect(listen(fleet, 40, 153_000, 155_000, (_, atMs) => trueS(atMs) - 30).timeS).toBeCloseTo(trueS(155_000) - 30, 1);
  expect(listen(fleet, 40, 155_000, 160_000, () => 26)).toMatchObject({ timeS: 26, isRunning: false });
  expect(listen(fleet, 40, 160_000, 161_000, () => TELEMETRY.showClockS.unknown)).toBeUndefined();
  expect(listen(fleet, 40, 161_000, 162_000)).toBeDefined();
  expect(fleet.read(166_000)).toBeUndefined();
});
