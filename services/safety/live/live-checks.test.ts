import { expect, test } from "vitest";
import { bytesOf } from "#core/drones/columns.ts";
import { seededRandom } from "#engines/demo/bench-show.ts";
import { createDemoShow } from "#engines/demo/demo-show.ts";
import { Ground } from "#engines/safety/ground.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { BindingStatus, Mode, PlayState, TransportMode } from "#proto";
import { LiveChecks } from "./live-checks.ts";

const START_MS = 1.8e12;

/** Sends `placesAt(timeS)`, in metres, at 30 Hz as state would publish it. Returns the worst of each kind raised. */
function fly(placesAt, seconds, options = {}) {
  const { isRough = false, everyOf = (_id) => 1, mode = Mode.LIVE, each = (..._) => {}, checkEveryMs = 90 } = options;
  const random = seededRandom(7);
  const checks = new LiveChecks();
  const ids = Uint16Array.from({ length: placesAt(0).length / 3 }, (_, id) => id);
  const positionsCm = Int32Array.from(placesAt(0), (metres) => Math.round(metres * 100));
  const stamps = new Uint32Array(ids.length).fill(START_MS);
  const raised = {};
  let [atMs, checkedAtMs] = [START_MS, 0];
  for (let sequence = 1; sequence < seconds * 30; sequence++) {
    const delayMs = isRough ? random() * 15 + (random() < 0.03 ? 50 + random() * 50 : 0) : 0;
    atMs = Math.max(atMs + 1, START_MS + (sequence * 1000) / 30 + delayMs);
    const places = placesAt(sequence / 30);
    const lostPacket = isRough && random() < 0.1 ? Math.floor(random() * 4) : -1;
    for (const id of ids) {
      if (id % 4 === lostPacket || (sequence + id) % everyOf(id) !== 0) continue;
      stamps[id] = atMs;
      for (let i = id * 3; i < id * 3 + 3; i++) positionsCm[i] = Math.round(places[i] * 100);
    }
    each(checks, sequence / 30, atMs);
    const columns = { ids: bytesOf(ids), positionsCm: bytesOf(positionsCm), placedAtMs: bytesOf(stamps) };
    checks.shown.take({ ...columns, epoch: "a", sequence, sentAtMs: atMs, cuts: 0, feeds: [{ mode }] }, atMs);
    if (atMs - checkedAtMs < checkEveryMs) continue;
    checkedAtMs = atMs;
    checks.check(atMs);
    for (const { kind, worst } of checks.review(atMs).shown) raised[kind] ??= { ...worst[0], timeS: sequence / 30 };
  }
  return raised;
}

const row = (placeOf) => (timeS) => Array.from({ length: 20 }, (_, id) => placeOf(id, timeS)).flat();
const DRONES = 60;
const demo = createDemoShow(DRONES);
const [demoM, colors] = [new Float32Array(DRONES * 3), new Uint8Array(DRONES * 4)];
function demoAt(timeS) {
  demo.sample(timeS % demo.durationS, demoM, colors);
  return demoM;
}

test.each([
  ["on a clean link", {}],
  ["with stalls, bursts and loss", { isRough: true }],
  ["with some drones at 2 Hz as well", { isRough: true, everyOf: (id) => (id % 3 === 0 ? 15 : 1) }],
])("the demo raises nothing, across its loop, %s", (_, options) => {
  expect(fly(demoAt, demo.durationS + 10, options)).toEqual({});
});

test("a whole swarm that is steadily a little too fast, or far too fast, is an alarm in spite of jitter", () => {
  for (const mps of [11, 40]) {
    const raised = fly(
      row((id, timeS) => [mps * timeS, id * 5, 20]),
      5,
      { isRough: true },
    );
    expect(Object.keys(raised)).toEqual(["speed"]);
  }
});

test.each([
  ["side by side", 9],
  ["head-on", -9],
  ["past one that hovers", 0],
])("jitter does not hide a pass at 2.85 m %s, nor make one of 3.05 m an alarm", (_, otherMps) => {
  const passing = (gapM) => (timeS) => [9 * (timeS - 2), 0, 20, otherMps * (timeS - 2), gapM, 20];
  expect(fly(passing(2.85), 4, { isRough: true })).toMatchObject({ distance: { droneIds: [0, 1] } });
  expect(fly(passing(3.05), 4, { isRough: true })).toEqual({});
});

test("drones in file that share their packets are measured exactly, however rough the link", () => {
  const inFile = (gapM) => (timeS) =>
    [0, 1, 2, 3, 4].flatMap((id) => [9 * timeS + id * gapM, id % 4 ? 50 * id : 0, 20]);
  expect(fly(inFile(2.9 / 4), 3, { isRough: true })).toMatchObject({ distance: { droneIds: [0, 4] } });
  expect(fly(inFile(3.05 / 4), 3, { isRough: true })).toEqual({});
});

test("a hard turn is an alarm in spite of jitter, and so is a hard start on a clean link", () => {
  const turn = row((id, timeS) => [6 * Math.cos(timeS), id * 5 + 6 * Math.sin(timeS), 20]);
  expect(Object.keys(fly(turn, 4, { isRough: true }))).toEqual(["acceleration"]);
  const start = row((id, timeS) => [3 * Math.max(0, timeS - 3) ** 2, id * 5, 20]);
  expect(Object.keys(fly(start, 4.5))).toEqual(["acceleration"]);
});

test("one drone that jumps is an alarm, and scrubbing is none", () => {
  const raised = fly(
    row((id, timeS) => [0, id * 5 + (id === 3 && timeS > 2 ? 202 : 0), 20]),
    4,
  );
  expect([raised.speed.droneIds, raised.distance]).toEqual([[3], undefined]);
  const scrubbed = (timeS) =>
    demoAt(40 + timeS + (timeS > 1 && timeS < 5 ? ((Math.floor(timeS * 3) * 7) % 11) * 5 : 0));
  expect(fly(scrubbed, 7)).toEqual({});
});

test("a drone that freezes, and then catches up, has not stopped or leapt", () => {
  const frozenS = (id, timeS) => (id === 3 && timeS > 2 && timeS < 4 ? 2 : timeS);
  expect(
    fly(
      row((id, timeS) => [8 * frozenS(id, timeS), id * 5, 20]),
      7,
    ),
  ).toEqual({});
});

test("a slow drone that loses packets is not left standing in the way of its neighbours", () => {
  const inFile = row((id, timeS) => [8 * timeS + id * 4, 0, 20]);
  let isLossy = false;
  const each = (_, timeS) => {
    isLossy = timeS > 1;
  };
  expect(fly(inFile, 6, { everyOf: (id) => (id === 5 && isLossy ? 45 : 1), each })).toEqual({});
});

test("playback at other rates, paused and resumed, is judged by the show's own time", () => {
  const played = (mps) => {
    let [showS, rate] = [0, 1];
    const placesAt = (timeS) => {
      rate = [1, 3, 0, 0.25, 2][Math.floor(timeS / 3)];
      showS += rate / 30;
      return row((id) => [mps * showS, id * 5, 20])(timeS);
    };
    const each = (checks, _, atMs) =>
      checks.hearTransport(
        { mode: TransportMode.DRIVE, state: rate ? PlayState.PLAYING : PlayState.PAUSED, rate },
        atMs,
      );
    return Object.keys(fly(placesAt, 15, { mode: Mode.PLAYBACK, each }));
  };
  expect([played(9), played(14)]).toEqual([[], ["speed"]]);
});

/** The longest of each problem that says that drones are not checked, with its drones. */
function uncheckedIn(placesAt, seconds, { each = (..._) => {}, ...options } = {}) {
  const seen = {};
  const watch = (checks, timeS, atMs) => {
    each(checks, timeS, atMs);
    for (const { code, droneIds, longestS } of checks.review(atMs).unchecked)
      seen[code] = { ids: [...droneIds], longestS };
  };
  fly(placesAt, seconds, { ...options, each: watch });
  return seen;
}

test("a drone that falls silent in flight is unchecked, and a rough link leaves none unchecked", () => {
  const flying = row((id, timeS) => [5 * timeS, id * 5, 20]);
  let isSilent = false;
  const each = (_, timeS) => {
    isSilent = timeS > 2 && timeS < 6;
  };
  expect(uncheckedIn(flying, 7, { each, everyOf: (id) => (id === 5 && isSilent ? 1e6 : 1) })).toEqual({
    dronesUnchecked: { ids: [5], longestS: expect.closeTo(4, 0) },
  });
  expect(uncheckedIn(flying, 7, { isRough: true })).toEqual({});
});

test("an aircraft that fell silent in a hover is unchecked in a replay, as it was live", () => {
  const ids = bytesOf(Uint16Array.of(5));
  const roster = { aircraftIds: ids, armed: Uint8Array.of(1), heightErrorsCm: new Uint8Array(2) };
  let isSilent = false;
  const each = (checks, timeS, atMs) => {
    isSilent = timeS > 2;
    if (timeS < 0.1) checks.hearOwnership({ bindings: [{ ids, status: BindingStatus.BOUND }] });
    checks.hearReplayedAircraft(roster, atMs);
  };
  const options = { each, mode: Mode.PLAYBACK, everyOf: (id) => (id === 5 && isSilent ? 1e6 : 1) };
  const hovering = row((id) => [0, id * 5, 20]);
  expect(uncheckedIn(hovering, 5, options)).toMatchObject({ dronesUnchecked: { ids: [5] } });
});

test("checks that fall a second behind still find a pass at 0.2 m, and further behind they say what they left out", () => {
  const passing = (timeS) => [9 * (timeS - 3.5), 0, 20, -9 * (timeS - 3.5), 0.2, 20];
  expect(fly(passing, 7, { checkEveryMs: 1000 }).distance).toBeDefined();
  expect(uncheckedIn(passing, 7, { checkEveryMs: 1000 })).toEqual({});
  expect(uncheckedIn(passing, 7, { checkEveryMs: 3000 })).toEqual({
    safetyOverloaded: { ids: [0, 1], longestS: expect.closeTo(3, 0) },
  });
});

test("a drone past the terrain's edge is unchecked, and one over it is not", () => {
  const map = { columns: 2, rows: 2, levels: new Uint16Array(4) };
  const ground = new Ground(
    new HeightField(map, { centreCm: { x: 0, y: 0 }, widthM: 100, bearingDeg: 0, lowM: 0, highM: 0 }),
  );
  const each = (checks) => (checks.ground = ground);
  expect(uncheckedIn(() => [45, 0, 20, 55, 0, 20], 1, { each })).toMatchObject({ beyondTerrain: { ids: [1] } });
});
