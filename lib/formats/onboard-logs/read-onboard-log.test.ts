import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeMessage } from "#contract/messages/catalog.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { dataFlashBin, dataFlashRecords, dataFlashText, ulog } from "#kit/onboard-logs.ts";
import { unixMsOfGps } from "./log/gps-time.ts";
import { detectOnboardLog, ONBOARD_HEAD_BYTES, readOnboardLog } from "./read-onboard-log.ts";

const START_MS = Date.UTC(2025, 5, 1, 20);
const WRITERS = {
  dataflash: (flight = {}) => dataFlashBin(dataFlashRecords(flight)),
  dataflashText: (flight = {}) => dataFlashText(dataFlashRecords(flight)),
  ulog,
};
const codesIn = ({ notes }) => notes.map(({ code }) => code);
const changesOf = ({ timeMs, values }) =>
  [...values].flatMap((value, row) => (value === values[row - 1] ? [] : [[timeMs[row], value]]));
const bootOf = (records) => readOnboardLog(dataFlashBin(records)).boots[0];

describe.each(Object.entries(WRITERS))("%s", (format, write) => {
  const clean = write();
  const whole = readOnboardLog(clean).boots[0];

  test("gives the aircraft, its clock, its path and its telemetry", () => {
    const log = readOnboardLog(write({ systemId: 317 }));
    expect(log).toMatchObject({ format, notes: [], boots: [{ systemId: 317, utcOffsetMs: START_MS - 60_000 }] });
    const { positions, telemetry } = log.boots[0];
    expect([positions.timeMs.length, positions.timeMs[100], positions.altitudeM[100]]).toEqual([101, 70_000, 410]);
    expect(positions.latitudeDeg[100]).toBeCloseTo(47.0001, 7);
    expect(telemetry.batteryVoltageV.values.at(-1)).toBeCloseTo(15.99, 4);
    expect([telemetry.batteryPercent.values[0], telemetry.gpsFix.values[0]]).toEqual([90, 6]);
    expect(changesOf(telemetry.armed).flat()).toEqual([60_000, 1, 70_000, 0]);
    expect(changesOf(telemetry.landedState).flat()).toEqual([60_000, 1, 70_000, 0]);
    expect(TELEMETRY.flightMode.values[telemetry.flightMode.values[0]]).toBe(format === "ulog" ? "Offboard" : "Show");
    expect(telemetry.vibrationMPerS2).toBeUndefined();
  });

  test("is recognised by its beginning", () => {
    expect(detectOnboardLog(clean.subarray(0, ONBOARD_HEAD_BYTES))).toBe(format);
  });

  test("without GPS it has the battery, and says what is missing", () => {
    const log = readOnboardLog(write({ startUnixMs: null }));
    expect(codesIn(log)).toEqual(["onboardNoUtc", "onboardNoPositions"]);
    expect([log.boots[0].utcOffsetMs, log.boots[0].telemetry.batteryVoltageV.values[0]]).toEqual([null, 16]);
  });

  test.each([20_000, 900_000])("a second boot that logs from %i ms has its own clock", (startBootMs) => {
    const log = readOnboardLog(
      Buffer.concat([clean, write({ startBootMs, startUnixMs: START_MS + 3.6e6, systemId: 8 })]),
    );
    expect(codesIn(log)).toEqual(["onboardBoots"]);
    expect(log.boots[0]).toEqual(whole);
    expect(log.boots[1]).toMatchObject({ systemId: 8, utcOffsetMs: START_MS + 3.6e6 - startBootMs });
    expect(log.boots[1].positions.timeMs).toHaveLength(101);
  });

  test("impossible positions are left out and counted, and an impossible voltage is unknown", () => {
    const bad = { 1: [95, 8, 400], 3: [47.5, 8, 400], 5: [47, 8, 9000] };
    const battery = (timeS) => [timeS === 5 ? Number.NaN : 16, 90];
    const log = readOnboardLog(write({ path: (timeS) => bad[timeS] ?? [47, 8, 400], battery }));
    expect(log.notes).toMatchObject([{ code: "onboardStrayPositions", params: { count: 6 } }]);
    expect([...log.boots[0].positions.altitudeM]).toEqual(Array(98).fill(400));
    expect([...log.boots[0].telemetry.batteryVoltageV.values].filter(Number.isNaN)).toHaveLength(1);
  });

  test("cut anywhere, it gives the positions up to the cut", () => {
    const property = fc.property(fc.oneof(fc.nat(1500), fc.nat(clean.length)), (length) => {
      const log = readOnboardLog(clean.subarray(0, length));
      const times = log.boots[0]?.positions.timeMs ?? new Float64Array();
      expect(times.length).toBeGreaterThanOrEqual(Math.floor((101 * length) / clean.length) - 8);
      expect(times).toEqual(whole.positions.timeMs.subarray(0, times.length));
      if (times.length === 0) expect(log.notes).not.toEqual([]);
    });
    fc.assert(property, { numRuns: 60 });
    expect(codesIn(readOnboardLog(clean.subarray(0, -5)))).toEqual(["onboardCut"]);
  });

  test("garbage in the middle costs only the records that it touches, and is reported", () => {
    const garbage = fc.uint8Array({ minLength: 120, maxLength: 300 });
    const property = fc.property(fc.integer({ min: 3000, max: clean.length - 1000 }), garbage, (at, bytes) => {
      const log = readOnboardLog(
        Buffer.concat([clean.subarray(0, at), bytes, Buffer.from("\n"), clean.subarray(at + 7)]),
      );
      expect(log.boots).toMatchObject([{ systemId: 7, utcOffsetMs: whole.utcOffsetMs }]);
      expect(log.boots[0].positions.timeMs.length).toBeGreaterThanOrEqual(99);
      if (format !== "dataflashText") expect(codesIn(log)).toContain("onboardDamagedBytes");
    });
    fc.assert(property, { numRuns: 60 });
  });

  test("whatever bytes change, series are in order and positions are on the Earth", () => {
    const changes = fc.array(fc.tuple(fc.nat(clean.length - 1), fc.nat(255)), { maxLength: 200, size: "max" });
    const property = fc.property(changes, (list) => {
      const bytes = Uint8Array.from(clean);
      for (const [at, byte] of list) bytes[at] = byte;
      const { boots } = readOnboardLog(bytes);
      expect(boots.length).toBeLessThanOrEqual(1);
      for (const { positions, attitudes, telemetry } of boots) {
        const times = [positions, attitudes, ...Object.values(telemetry)].map(({ timeMs }) => timeMs);
        expect(times.every((each) => each.every((ms, row) => ms >= (each[row - 1] ?? 0)))).toBe(true);
        expect(positions.latitudeDeg.every((degrees) => Math.abs(degrees) <= 90)).toBe(true);
      }
    });
    fc.assert(property, { numRuns: 60 });
  });
});

test.each(["colors", "distances", "scenes"])("SHOW records of the %s layout are read by name", (showLayout) => {
  const { colors, deviations, telemetry, ...boot } = bootOf(dataFlashRecords({ showLayout }));
  expect(boot.showStartMs).toBe(62_000);
  expect(boot.showPlacement).toEqual({ latitudeDeg: 47, longitudeDeg: 8, altitudeM: 400, bearingDeg: 30 });
  expect([colors.timeMs[3], colors.red[3], colors.green[3], colors.blue[3]]).toEqual([63_000, 255, 3, 0]);
  expect(changesOf(telemetry.showStage).flat()).toEqual([60_000, 2, 62_000, 4]);
  expect([telemetry.showClockS.values[0], telemetry.showClockS.values.at(-1)]).toEqual([-2, 8]);
  const first = [deviations.timeMs[0], deviations.horizontalM[0], deviations.verticalM[0]];
  expect(first).toEqual(showLayout === "colors" ? [undefined, undefined, undefined] : [62_000, 0.25, -0.5]);
});

test("a failsafe stands until every cause has cleared, and is worded in both languages", () => {
  const { telemetry, messages } = bootOf([
    ...dataFlashRecords(),
    ["ERR", 71e6, 6, 1],
    ["MODE", 71e6, 9, 9, 4],
    ["ERR", 72e6, 5, 1],
    ["ERR", 73e6, 6, 0],
    ["ERR", 74e6, 5, 0],
  ]);
  expect(changesOf(telemetry.failsafe).flat()).toEqual([71_000, 1, 74_000, 0]);
  const said = messages.filter(({ timeMs }) => timeMs === 71_000);
  expect(said.map(({ severity, text, coded }) => [severity, text, describeMessage(coded, "zh")])).toEqual([
    ["critical", "Battery failsafe: fault, code 1", "电池失效保护：故障，代码 1"],
    ["warning", "Mode Land (battery failsafe)", "模式 Land（电池失效保护）"],
  ]);
});

test("a plane's mode numbers are not taken for a copter's", () => {
  const records = dataFlashRecords().map((record) =>
    record[0] === "MSG" ? ["MSG", 60e6, "ArduPlane V4.5.1"] : record,
  );
  expect(TELEMETRY.flightMode.values[bootOf(records).telemetry.flightMode.values[0]]).toBe("Other");
});

test("stray times are dropped wherever they are, and a pause between flights is kept as a gap", () => {
  const later = dataFlashRecords({ startBootMs: 400_000, startUnixMs: START_MS + 340_000 });
  const records = [...dataFlashRecords(), ...later.filter(([name]) => name !== "FMT")];
  for (const [at, us] of [
    [records.length, 9e9],
    [300, 0],
    [200, 9e9],
    [100, 1e19],
    [12, 9e9],
  ]) {
    records.splice(at, 0, ["POS", us, 47, 8, 400, 0]);
  }
  const log = readOnboardLog(dataFlashBin(records));
  expect(log.boots.map(({ positions }) => positions.timeMs.length)).toEqual([202]);
  expect(log.notes).toMatchObject([
    { code: "onboardGaps", params: { count: 1, longestS: 330 } },
    { code: "onboardStrayTimes", params: { count: 5 } },
  ]);
});

test.each([0, 9e9])("a stray time of %i among the first records costs no other record", (us) => {
  for (let at = 14; at < 40; at++) {
    const log = readOnboardLog(dataFlashBin(dataFlashRecords().toSpliced(at, 0, ["POS", us, 47, 8, 400, 0])));
    expect(log.notes).toMatchObject([{ code: "onboardStrayTimes", params: { count: 1 } }]);
  }
});

test("a damaged first GPS time does not date the log", () => {
  const records = dataFlashRecords();
  records.find(([name]) => name === "GPS")[5] += 3;
  expect(bootOf(records).utcOffsetMs).toBe(START_MS - 60_000);
});

test("a damaged FMT costs its own type only, and positions fall back on GPS", () => {
  const bytes = dataFlashBin();
  bytes[bytes.indexOf("POS") - 1] += 1;
  const log = readOnboardLog(bytes);
  expect([codesIn(log), log.boots[0].positions.timeMs.length]).toEqual([["onboardDamagedBytes"], 51]);
});

test("leap seconds are those of the date", () => {
  expect(new Date(unixMsOfGps(2271, 531_026_200)).toISOString()).toBe("2023-07-22T03:30:08.200Z");
  expect([unixMsOfGps(1930, 16_000), unixMsOfGps(1930, 18_000)]).toEqual([Date.UTC(2017, 0) - 1000, Date.UTC(2017, 0)]);
  expect(unixMsOfGps(0, 5000)).toBeNaN();
});

const TEXT = dataFlashText().toString();
test.each(
  Object.entries({
    "CRLF and a byte-order mark": `\ufeff${TEXT.replaceAll("\n", "\r\n")}`,
    "CR, and none at the end": TEXT.trim().replaceAll("\n", "\r"),
    "UTF-16": Buffer.from(`\ufeff${TEXT}`, "utf16le"),
    "UTF-16 without a mark": Buffer.from(TEXT, "utf16le"),
    "a banner and empty lines": `9\n\n七号机, FMT\n${TEXT.replaceAll("\n", "\n\n")}`,
    "no spaces": TEXT.replaceAll(", ", ","),
    "tabs and filled rows": TEXT.replace(/, ?/g, "\t").replaceAll("\n", "\t\t\n"),
    "semicolons and decimal commas": TEXT.replace(/, ?/g, ";").replace(/(;-?\d+)\./g, "$1,"),
    quotes: TEXT.replace(/ ?([^,\n]+)/g, '"$1"'),
  }),
)("a text log with %s reads like the clean one", (_, saved) => {
  expect(readOnboardLog(Buffer.from(saved))).toEqual(readOnboardLog(Buffer.from(TEXT)));
});

test("a message keeps its commas, and unreadable lines are counted", () => {
  const log = readOnboardLog(Buffer.from(`${TEXT}POS, 70000000, 47\n#?\nMSG, 70000000, PreArm: a, b\n`));
  expect(log.boots[0].messages.find(({ severity }) => severity === "warning").text).toBe("PreArm: a, b");
  expect(log.notes).toMatchObject([
    { code: "onboardDamagedLines", params: { count: 2, line: TEXT.split("\n").length } },
  ]);
});

test.each([
  ["nothing", Buffer.alloc(0), "onboardEmpty"],
  ["formats only", dataFlashBin().subarray(0, 178), "onboardEmpty"],
  ["another program's log", Buffer.from("12:00 started\n"), "onboardUnrecognised"],
  ["an archive", Buffer.concat([Buffer.from("PK\x03\x04"), dataFlashBin()]), "onboardUnrecognised"],
])("a file of %s has no boot, and says why", (_, bytes, code) => {
  expect(readOnboardLog(bytes)).toMatchObject({ boots: [], notes: [{ code }] });
});

test("a text log that is cut within a line's last value says so", () => {
  const text = dataFlashText().toString();
  const lineEnd = [...text.matchAll(/^BAT.*\d(?=\d\r?$)/gm)][5];
  const cut = text.slice(0, lineEnd.index + lineEnd[0].length);
  expect(codesIn(readOnboardLog(Buffer.from(cut)))).toEqual(["onboardCut"]);
});
