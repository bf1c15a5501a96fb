import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { columnOf } from "#core/drones/columns.ts";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { testFolder } from "#kit/folder.ts";
import { globalPosition, gpsRaw, heartbeat, localPosition, statusText, sysStatus, tlogRecord } from "#kit/mavlink.ts";
import { indexOfRecording, readFrames } from "../read-frames.ts";
import { FlightFile } from "../review/flight-file.ts";
import { FlightReader } from "../review/flight-reader.ts";
import { listEvents } from "../review/read-events.ts";
import { importRecording } from "./import-recording.ts";

const M_PER_DEGREE = 111_161;
const fault = (name) => readFile(new URL(`../../../../test/fixtures/faults/${name}.tlog`, import.meta.url));

/** Each drone's samples, the frames, and what the recording says of itself. */
async function imported(bytes) {
  const folder = await testFolder();
  const outPath = join(folder, "out.mcap");
  await importRecording(await memoryFileSet({ flight: bytes }), "tlog", {
    outPath,
    firstId: 0,
    name: "",
    createdAtMs: 1e12,
    progress() {},
  });
  const index = await indexOfRecording(outPath);
  const [tracks, frames] = [[], []];
  for await (const { ids, positionsCm, sampledAtS, timeS, roster, isCut } of readFrames(outPath, index)) {
    frames.push({ timeS, roster, isCut });
    for (const [row, id] of ids.entries()) {
      tracks[id] ??= [];
      const lastS = tracks[id].at(-1)?.timeS ?? -Infinity;
      expect(sampledAtS[row] >= lastS && sampledAtS[row] <= timeS).toBe(true);
      const atM = [...positionsCm.subarray(row * 3, row * 3 + 3)].map((cm) => cm / 100);
      if (sampledAtS[row] > lastS) tracks[id].push({ timeS: sampledAtS[row], atM });
    }
  }
  const { omissions, warnings } = index.contents;
  return {
    outPath,
    tracks,
    frames,
    omissions,
    warnings: warnings.map(({ detail }) => detail).join("\n"),
    durationS: frames.at(-1).timeS,
  };
}

function speedsOf(track) {
  const stepM = (a, b) => Math.hypot(...a.atM.map((metres, axis) => metres - b.atM[axis]));
  return track.slice(1).map((sample, i) => stepM(sample, track[i]) / (sample.timeS - track[i].timeS));
}

function expectSteady(track, speedMPerS) {
  const speeds = speedsOf(track);
  expect([Math.min(...speeds), Math.max(...speeds)]).toEqual(Array(2).fill(expect.closeTo(speedMPerS, 0.5)));
}

/** Records of `[logged at, frame]`, in the order given. */
const logOf = (...lists) =>
  Buffer.concat(lists.flat().map(([timeS, frame]) => tlogRecord(Math.round(1.7e15 + timeS * 1e6), frame)));
const sorted = (...lists) => lists.flat().sort(([a], [b]) => a - b);
const every = (stepS, fromS, toS, recordAt) =>
  Array.from({ length: Math.round((toS - fromS) / stepS) }, (_, i) => recordAt(fromS + i * stepS));

/** Northwards at 3 m/s, 20 m up. */
function flight(fromS, toS, { loggedAt = (timeS) => timeS, bootMs = (timeS) => 60_000 + timeS * 1000, ...more } = {}) {
  return every(0.25, fromS, toS, (timeS) => {
    const place = {
      latitude: 46.5 + (3 * timeS) / M_PER_DEGREE,
      longitude: 7.5,
      altitudeM: 520,
      relativeAltitudeM: 20,
    };
    return [loggedAt(timeS), globalPosition({ ...place, bootMs: Math.round(bootMs(timeS)), ...more })];
  });
}

test("late-copies.tlog flies at 3 m/s", async () => {
  expectSteady((await imported(await fault("late-copies"))).tracks[0], 3);
});

test("link-gap.tlog keeps its gap", async () => {
  const { tracks, durationS, omissions } = await imported(await fault("link-gap"));
  expect([durationS, omissions]).toEqual([79.75, []]);
  expectSteady(tracks[0], 3);
});

test("local-first.tlog hovers where GPS has it", async () => {
  const { tracks, frames, omissions } = await imported(await fault("local-first"));
  expect(tracks.map((track) => [...new Set(track.map(({ atM }) => atM.join()))])).toEqual([["0,0,20"], ["0,10,20"]]);
  expect([frames.some(({ isCut }) => isCut), omissions]).toEqual([false, []]);
});

describe("sample times", () => {
  test.each([
    ["jitter", (timeS) => timeS + 0.2 * Math.abs(Math.sin(timeS * 37))],
    ["bursts every 2 s", (timeS) => 2 * Math.ceil(timeS / 2)],
    ["a stall of 4 s", (timeS) => (timeS > 10 && timeS < 14 ? 14 : timeS)],
    ["a stall of 8 s", (timeS) => (timeS > 10 && timeS < 18 ? 18 : timeS)],
    ["a delay that sets in", (timeS) => (timeS > 10 ? timeS + 3 : timeS)],
    ["a logger's clock that leaps 40 s", (timeS) => (timeS > 10 ? timeS + 40 : timeS)],
    ["a logger's clock that leaps a year", (timeS) => (timeS > 10 ? timeS + 3e7 : timeS)],
    ["a logger's clock that goes back", (timeS) => (timeS > 10 ? timeS - 3600 : timeS)],
    ["one corrupt timestamp", (timeS) => (timeS === 10 ? 2000 : timeS)],
  ])("show nothing of %s", async (_, loggedAt) => {
    const { tracks, omissions } = await imported(logOf(flight(0, 30, { loggedAt })));
    expect([tracks[0].length >= 119, omissions]).toEqual([true, []]);
    expectSteady(tracks[0], 3);
  });

  test("of two aircraft stay in step when one's link falls behind", async () => {
    const late = flight(0, 30, {
      system: 2,
      bootMs: (timeS) => 5000 + timeS * 1000,
      loggedAt: (t) => (t > 10 ? t + 2 : t),
    });
    const { tracks } = await imported(logOf(sorted(flight(0, 30), late)));
    expect(tracks[1].at(-1).timeS).toBeCloseTo(tracks[0].at(-1).timeS, 1);
  });

  test.each([
    ["stands at 0", () => 0],
    ["stands still", () => 5000],
    ["runs at twice the rate", (timeS) => 1000 + timeS * 2000],
  ])("are the log's where the aircraft's clock %s", async (_, bootMs) => {
    expectSteady((await imported(logOf(flight(0, 10, { bootMs })))).tracks[0], 3);
  });
});

describe("a silence that no clock confirms", () => {
  const untimed = { bootMs: () => 0 };

  test("passes", async () => {
    const { durationS, omissions } = await imported(logOf(flight(0, 5, untimed), flight(100, 105, untimed)));
    expect([durationS, omissions]).toEqual([104.75, []]);
  });

  test.each([1e6, -500])("is an omission and a cut if it is %i s", async (stepS) => {
    const after = flight(5, 10, { ...untimed, loggedAt: (timeS) => timeS + stepS });
    const { frames, omissions } = await imported(logOf(flight(0, 5, untimed), after));
    expect(omissions).toEqual([{ code: "logClockJumped", params: { times: "4.8" } }]);
    expect(frames.filter(({ isCut }) => isCut)).toHaveLength(1);
  });
});

test.each([
  ["heartbeats", {}],
  ["the ground station", { system: 255, type: 6, autopilot: 8 }],
])("a recording lasts while only %s can be heard", async (_, sender) => {
  const rest = every(1, 10, 61, (timeS) => [timeS, heartbeat(sender)]);
  const { tracks, durationS } = await imported(logOf(flight(0, 10), rest));
  expect([durationS, tracks[0].at(-1).timeS]).toEqual([60, expect.closeTo(9.75, 2)]);
});

test("positions without a 3D fix are no samples, and the roster tells the fix and the arming", async () => {
  const fixAt = (timeS) => [
    timeS,
    gpsRaw({ latitude: 46.5, longitude: 7.5, altitudeM: 520, fix: timeS >= 4 && timeS < 8 ? 1 : 6 }),
  ];
  const { tracks, frames } = await imported(logOf(sorted([[1, heartbeat()]], every(1, 1, 12, fixAt), flight(0, 12))));
  expect(tracks[0].filter(({ timeS }) => timeS > 3.9 && timeS < 7.9)).toEqual([]);
  const rosters = [...new Set(frames.map(({ roster }) => roster))].map(
    ({ aircraftIds, armed, gpsFixes, heightErrorsCm }) => [
      ...columnOf(Uint16Array, aircraftIds),
      armed[0],
      gpsFixes[0],
      ...columnOf(Uint16Array, heightErrorsCm),
    ],
  );
  expect(rosters).toEqual([
    [0, 255, 255, 100],
    [0, 1, 6, 100],
    [0, 1, 1, 100],
    [0, 1, 6, 100],
  ]);
});

test("a fleet whose first fix is 6 m off flies by its height above home, over the median ground", async () => {
  const fleet = [6, -2, 0, 1, -4].map((offM, row) => flight(0, 2, { system: row + 1, altitudeM: 520 + offM }));
  const { tracks, warnings } = await imported(logOf(sorted(...fleet)));
  expect(tracks.map((track) => track[0].atM[2])).toEqual([20, 20, 20, 20, 20]);
  expect(warnings).toMatch(/median.* 500.0 m above sea level/);
});

test("aircraft that fly with a relative altitude of 0 keep their heights apart", async () => {
  const fleet = [520, 525].map((altitudeM, row) => flight(0, 4, { system: row + 1, altitudeM, relativeAltitudeM: 0 }));
  const { tracks } = await imported(logOf(sorted(...fleet)));
  expect(tracks.map((track) => [...new Set(track.map(({ atM }) => atM[2]))])).toEqual([[0], [5]]);
});

test.each([
  ["armed, with no position", [[0, heartbeat({ system: 9 })]], "aircraftUnplaced"],
  ["armed long before its first", [[0, heartbeat({ system: 9 })], ...flight(8, 9, { system: 9 })], "aircraftUnplaced"],
  [
    "with only local coordinates",
    [[0, localPosition({ system: 9, northM: 0, eastM: 0, downM: 0 })]],
    "localOriginUnknown",
  ],
  ["disarmed, with no position", [[0, heartbeat({ system: 9, armed: false })]], undefined],
])("a second vehicle that is %s", async (_, records, code) => {
  const { omissions } = await imported(logOf(sorted(flight(0, 10), records)));
  expect(omissions).toEqual(code ? [{ code, params: { ids: "9" } }] : []);
});

test.each([
  [50, 20, ["aircraftUnplaced"]],
  [2, 20, []],
  [50, 0, []],
])("a log in which the aircraft is first heard after %i s, %i m up, leaves out %j", async (fromS, upM, codes) => {
  const station = every(1, 0, 60, (timeS) => [timeS, heartbeat({ system: 255, type: 6, autopilot: 8 })]);
  const { omissions } = await imported(logOf(sorted(station, flight(fromS, 60, { relativeAltitudeM: upM }))));
  expect(omissions.map(({ code }) => code)).toEqual(codes);
});

describeWithCorpus("a real log", () => {
  test("vtol.tlog, whose positions come in bursts, flies no faster than the aircraft says", async () => {
    const { tracks, frames, omissions } = await imported(await readFile(corpusPath("tlog/vtol.tlog")));
    expect(Math.max(...speedsOf(tracks[0]))).toBeLessThan(30);
    expect([frames.filter(({ isCut }) => isCut), omissions]).toEqual([[], []]);
  });
});

test("a log's telemetry and messages are kept, under the ids that it is given", async () => {
  const fields = { system: 9, latitude: 47, longitude: 8, altitudeM: 500 };
  const records = [0, 1, 2, 3].flatMap((timeS) =>
    [
      heartbeat(fields),
      globalPosition(fields),
      sysStatus({ ...fields, voltageV: 16 - timeS }),
      ...(timeS === 2 ? [statusText({ ...fields, text: "Low battery", severity: 4 })] : []),
    ].map((frame) => tlogRecord(1.7e15 + timeS * 1e6, frame)),
  );
  const file = await FlightFile.open((await imported(Buffer.concat(records))).outPath);
  const { aircraft } = await new FlightReader(file).at(1.5);
  const { events } = await listEvents(file, { limit: 9 }).finally(() => file.close());
  expect([[...aircraft.ids], [...aircraft.column("batteryVoltageV")]]).toEqual([[0], [15]]);
  expect(events).toMatchObject([
    { timeS: expect.closeTo(2, 1), detail: "Low battery", severity: "warning", droneIds: [0] },
  ]);
});
