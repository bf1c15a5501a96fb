import fc from "fast-check";
import { expect, test } from "vitest";
import { frameLengthS, TIMECODE_RATES, type TimecodeRate, timecodeAt } from "#core/time/timecode.ts";
import { writeArtTimecode } from "#formats/art-net/art-timecode.ts";
import { ClockFollower, STEER_MS } from "../clock/clock-follower.ts";
import { ShowClock } from "../clock/show-clock.ts";
import { TimecodeSource } from "./timecode-source.ts";

const DESK = { address: "10.0.0.1", port: 6454 };
const BACKUP = { address: "10.0.0.2", port: 6454 };
const STATION = { id: "local 1", sender: "FOH", input: "ltc" } as const;

function setUp(startS = 3600, rate: TimecodeRate = 25) {
  let nowMs = 0;
  const clock = new ShowClock(() => nowMs);
  clock.load(600);
  clock.pause();
  const source = new TimecodeSource(() => nowMs);
  const follower = new ClockFollower(clock, source);
  source.listen((reading) => {
    follower.reading = reading;
  });
  const arrivals = new Map();
  /** Has a sender send from now on. Its frames are on their way, and `run` delivers them. */
  const send = (fromS, forS, { origin = DESK, speed = 1, delaysMs = [0], streamId = 0 } = {}) => {
    for (let frame = 0; frame * frameLengthS(rate) < forS; frame++) {
      const sinceS = frame * frameLengthS(rate);
      const atMs = nowMs + 1 + Math.round(sinceS * 1000 + delaysMs[frame % delaysMs.length]);
      const packet = writeArtTimecode(timecodeAt(fromS + sinceS * speed, rate), streamId);
      arrivals.set(atMs, [...(arrivals.get(atMs) ?? []), () => source.receive(packet, origin)]);
    }
  };
  /** The show time at each millisecond. */
  const run = (ms) =>
    Array.from({ length: ms }, () => {
      for (const deliver of arrivals.get(++nowMs) ?? []) deliver();
      if (nowMs % STEER_MS === 0) follower.steer(-startS);
      return clock.read().timeS;
    });
  /** Has the station report ten times a second, each report taking `delayMs` to arrive. */
  const feed = (fromS, forS, { delayMs = 0, isRunning = true } = {}) => {
    for (let sinceMs = 0; sinceMs < forS * 1000; sinceMs += 100) {
      const reading = { timeS: fromS + (isRunning ? sinceMs / 1000 : 0), rate, isRunning, atMs: nowMs + sinceMs };
      const atMs = reading.atMs + 2 + delayMs;
      arrivals.set(atMs, [...(arrivals.get(atMs) ?? []), () => source.feed(STATION, reading)]);
    }
  };
  return { clock, source, follower, send, feed, run };
}

test.each(TIMECODE_RATES)("at %s fps it keeps within a frame, though packets are late and out of order", (rate) => {
  // Up to two frames late, with one in every dozen about on time.
  const jitter = fc.tuple(fc.nat(10), fc.array(fc.nat(70), { minLength: 11, maxLength: 11 }));
  fc.assert(
    fc.property(jitter, ([quickMs, othersMs]) => {
      const { clock, send, run } = setUp(3600, rate);
      // It crosses 01:01:00, where drop-frame skips labels.
      const fromS = Math.round(3657 / frameLengthS(rate)) * frameLengthS(rate);
      send(fromS, 5, { delaysMs: [...othersMs, quickMs] });
      run(1000);
      const { seeks } = clock;
      const errorsS = run(4000).map((timeS, ms) => Math.abs(timeS - (fromS - 3599 + ms / 1000)));
      expect(Math.max(...errorsS)).toBeLessThan(frameLengthS(rate));
      expect(clock.seeks).toBe(seeks);
    }),
    { numRuns: 8 },
  );
});

test.each([100, 0.2, -0.4, -20])("a jump of %s s is followed at the next steering", (byS) => {
  const { send, run } = setUp();
  send(3630, 1);
  run(1000);
  send(3631 + byS, 1);
  expect(run(STEER_MS).at(-1)).toBeCloseTo(31.05 + byS, 2);
});

test("a sender that repeats a frame is parked, also after it locates or falls silent", () => {
  const { clock, source, follower, send, run } = setUp();
  send(3610, 1);
  run(1000);
  send(3611, 1, { speed: 0 });
  run(1000);
  expect([source.heard().signal, clock.read()]).toMatchObject(["parked", { state: "paused", timeS: 11 }]);
  send(3650, 1, { speed: 0 });
  expect(new Set(run(3000).slice(STEER_MS))).toEqual(new Set([50]));
  expect(follower.status).toBe("waiting");
  send(3650, 1);
  expect(run(1000).at(-1)).toBeCloseTo(51, 2);
});

test("a sender that sends every frame twice is not parked", () => {
  const { clock, send, run } = setUp();
  send(3610, 2);
  send(3610, 2, { delaysMs: [20] });
  expect(run(2000).at(-1)).toBeCloseTo(12, 2);
  expect(clock.seeks).toBe(2);
});

test("when timecode stops the show runs on, says so after a second, and rejoins", () => {
  const { follower, send, run } = setUp();
  send(3610, 1);
  run(1900);
  expect(follower.status).toBe("locked");
  expect(run(1100).at(-1)).toBeCloseTo(13, 2);
  expect(follower.status).toBe("freewheeling");
  send(3611, 1);
  expect(run(500).at(-1)).toBeCloseTo(11.5, 2);
  expect(follower.status).toBe("locked");
});

test("neither a countdown that is called off nor one stray packet starts the show", () => {
  const { follower, send, run } = setUp();
  send(3596, 1);
  expect(Math.max(...run(6000))).toBe(0);
  send(3700, 0.01);
  expect(Math.max(...run(500))).toBe(0);
  expect(follower.status).toBe("waiting");
});

test.each([0, 86_399.6])("a show that starts at %s s is followed across midnight", (startS) => {
  const { send, run } = setUp(startS);
  send(86_399, 3);
  expect(Math.max(...run(500))).toBe(0);
  expect(run(2500).at(-1)).toBeCloseTo(startS === 0 ? 2 : 2.4, 2);
});

test("of two desks the first is followed until it falls silent", () => {
  const { source, send, run } = setUp();
  send(3610, 1);
  send(3700, 3, { origin: BACKUP, delaysMs: [5] });
  expect(run(1500).at(-1)).toBeCloseTo(11.5, 2);
  expect(source.heard().ignored).toEqual({ sender: "10.0.0.2:6454", reason: "secondSender" });
  expect(run(1500).at(-1)).toBeCloseTo(103, 1);
});

test.each([
  ["notAllowed", { origin: BACKUP }],
  ["otherStream", { streamId: 1 }],
])("timecode is ignored for the reason %s", (reason, how) => {
  const { source, send, run } = setUp();
  source.configure({ enabled: true, allow: [DESK.address], streamId: 0 });
  send(3610, 1, how);
  expect(run(1000).at(-1)).toBe(0);
  expect(source.heard()).toMatchObject({ signal: "silent", last: null, ignored: { reason } });
});

test("a station's readings set the clock whatever their delay, and the show runs on when they stop", () => {
  const { source, follower, feed, run } = setUp();
  feed(3610, 2, { delayMs: 300 });
  expect(run(2000).at(-1)).toBeCloseTo(12, 3);
  expect(source.heard()).toMatchObject({ signal: "running", last: { input: "ltc", sender: "FOH", rate: 25 } });
  expect(run(2000).at(-1)).toBeCloseTo(14, 3);
  expect(follower.status).toBe("freewheeling");
  feed(3650, 1, { isRunning: false });
  expect([run(500).at(-1), source.heard().signal]).toEqual([50, "parked"]);
});

test("a reading that was held up for seconds is dropped", () => {
  const { feed, run } = setUp();
  feed(3610, 1, { delayMs: 2000 });
  expect(run(3000).at(-1)).toBe(0);
});

test("of a station and a desk, the first is followed until it falls silent", () => {
  const { source, send, feed, run } = setUp();
  send(3610, 1);
  feed(3700, 3);
  expect(run(1500).at(-1)).toBeCloseTo(11.5, 2);
  expect([source.isInUse(STATION.id), source.heard().ignored]).toEqual([
    false,
    { sender: "FOH", reason: "secondSender" },
  ]);
  run(1000);
  send(3610, 1);
  expect(run(500).at(-1)).toBeCloseTo(103, 2);
  expect([source.isInUse(STATION.id), source.heard().ignored.sender]).toEqual([true, "10.0.0.1:6454"]);
});

test("timecode is not off while a station listens for it", () => {
  const { source } = setUp();
  source.feed(STATION);
  expect(source.isOff).toBe(false);
  source.forgetStation(STATION.id);
  expect(source.isOff).toBe(true);
});
