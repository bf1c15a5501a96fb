import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { MavlinkReader } from "#formats/mavlink/reader.ts";
import { FrameWriter } from "#formats/mavlink/writing/frame-writer.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { mavlinkFrame } from "#kit/mavlink.ts";
import { rowsOf } from "#kit/telemetry.ts";
import { parseFaultOrder } from "./fault-orders.ts";
import { STEPS_PER_S, TrainingFleet } from "./training-fleet.ts";

const ORIGIN = { latitude: -33.86, longitude: 151.21, altitudeM: 30 };
const earth = new StageProjection(ORIGIN);
const SEEDS = { 0: 50, 1: 124, 24: 24, 33: 104, 169: 234, 172: 22, 253: 83 };

/** Each drone faces 30°, and flies 1 m/s north and 1 m/s up for 20 s. */
function showOf(ids, firstUpM) {
  const each = (values) => ids.flatMap((_, row) => values(row));
  const sample = (timeS) => ({
    positionsCm: Float32Array.from(each((row) => [timeS * 100, row * 300, (firstUpM + timeS) * 100])),
    attitudesDeg: Float32Array.from(each(() => [0, 0, 30])),
    colors: Uint8Array.from(each(() => [255, 128, 0, 255])),
  });
  return { ids: Uint16Array.from(ids), durationS: 20, sample, close() {} };
}

function motionAt(bytes, at) {
  return {
    northM: earth.northM(bytes.readInt32LE(at) / 1e7),
    eastM: earth.eastM(bytes.readInt32LE(at + 4) / 1e7),
    upM: earth.upM(bytes.readInt32LE(at + 8) / 1000),
    velocity: [16, 18, 20].map((offset) => bytes.readInt16LE(at + offset)),
    heading: bytes.readUInt16LE(at + 22) / 100,
  };
}

const statusOf = (bytes) => ({
  start: bytes.readUInt32LE(2),
  color: bytes.readUInt16LE(6),
  flags: bytes[8],
  stage: bytes[9],
  fix: bytes[10] & 7,
  more: bytes[11],
  clockS: bytes.readInt16LE(12),
  rtk: bytes[14],
});

/** By message id. The offsets are the protocol's, and share nothing with the writer. */
const FIELDS = {
  0: (bytes) => ({ mode: bytes[0], base: bytes[6], state: bytes[7] }),
  1: (bytes) => ({
    disabled: bytes.readUInt32LE(0) & ~bytes.readUInt32LE(4),
    failed: bytes.readUInt32LE(0) & ~bytes.readUInt32LE(8),
    millivolts: bytes.readUInt16LE(14),
    percent: bytes[30],
  }),
  24: (bytes) => ({ rawFix: bytes[28] }),
  33: (bytes) => motionAt(bytes, 4),
  169: statusOf,
  172: (bytes) => ({ ...statusOf(bytes), ...motionAt(bytes, 16) }),
  253: (bytes) => ({ text: bytes.toString("utf8", 1, 51).replaceAll("\0", "") }),
};

async function fly({ ids = [1, 2], faults = [], firstUpM = 0, ...options } = {}) {
  const epochUnixMs = Date.UTC(2026, 0, 4, 0, 1, 0, 250);
  const fleet = await TrainingFleet.create(showOf(ids, firstUpM), { origin: ORIGIN, epochUnixMs, ...options });
  for (const fault of faults) fleet.addFault(parseFaultOrder(fault));
  const [heard, counts] = [{}, {}];
  let step = 0;
  function hear(datagram) {
    for (let at = 0; at < datagram.length; at += datagram[at + 1] + 12) {
      const [length, , , sequence, system, component, message] = datagram.subarray(at + 1);
      const payload = Buffer.concat([datagram.subarray(at + 10, at + 10 + length)], 98);
      const frame = mavlinkFrame({ sequence, system, component }, message, SEEDS[message], payload);
      if (!frame.equals(datagram.subarray(at, at + length + 12))) throw new Error(`Message ${message} is malformed`);
      const id = (component - 1) * 256 + system;
      heard[id] = { ...heard[id], ...FIELDS[message](payload) };
      counts[message] = (counts[message] ?? 0) + 1;
    }
  }
  /** The first drone reports everything at each whole second. */
  async function until(timeS) {
    for (; step <= timeS * STEPS_PER_S; step++) (await fleet.step(step / STEPS_PER_S)).forEach(hear);
    return heard[ids[0]];
  }
  return { fleet, heard, counts, until };
}

const near = (metres) => expect.closeTo(metres, 1);
const WAITING = {
  ...{ mode: 127, base: 0x21, state: 3, disabled: 0, failed: 0, millivolts: 12_540, percent: 98, rawFix: 6 },
  ...{ start: 0xffff_ffff, color: 0xfc00, flags: 0xbc, stage: 2, fix: 6, more: 0x05, clockS: -32_768, rtk: 26 },
  ...{ northM: near(0), eastM: near(0), upM: 0, velocity: [0, 0, 0], heading: 30 },
  text: "Training fleet: this is not a real aircraft",
};

test.each(["standard", "compact"])("a %s fleet waits, counts down, arms, flies and lands", async (profile) => {
  const { fleet, until } = await fly({ profile });
  expect(await until(1)).toEqual({ ...WAITING, rawFix: profile === "standard" ? 6 : undefined });
  fleet.startIn(15);
  // 76.25 s into a Sunday, and 18 leap seconds.
  expect(await until(2)).toMatchObject({ start: 94 | (250 << 20), flags: 0xfc, clockS: -14, base: 0x21 });
  expect(await until(7)).toMatchObject({ clockS: -9, base: 0xa1, state: 3, stage: 2, upM: 0 });
  expect(await until(17)).toMatchObject({ clockS: 1, state: 4, stage: 3, upM: 1 });
  expect(await until(26)).toMatchObject({ stage: 4, northM: near(10), upM: 10, velocity: [100, 0, -100], failed: 0 });
  expect(() => fleet.cancelStart()).toThrow(/in the air/);
  expect(await until(38)).toMatchObject({ stage: 7, mode: 127, northM: near(20), velocity: [0, 0, 150] });
  expect(await until(52)).toMatchObject({ stage: 8, base: 0x21, state: 3, upM: 0, percent: 96 });
  fleet.cancelStart();
  expect(await until(53)).toMatchObject({ stage: 2, clockS: -32_768, northM: near(0), percent: 98 });
});

test.each([
  ["standard", { 0: 300, 1: 300, 24: 300, 33: 600, 169: 600, 253: 300 }],
  ["compact", { 0: 300, 1: 300, 172: 300, 253: 300 }],
])("in a second, 300 %s aircraft send at their real rates, each under its own id", async (profile, expected) => {
  const ids = [...Array(299).keys(), 65_279];
  const { heard, counts, until } = await fly({ ids, profile, sharesDatagrams: true });
  await until(0.9);
  expect([counts, Object.keys(heard).map(Number)]).toEqual([expected, ids]);
});

test.each(["standard", "compact"])("our reader takes a %s fleet's countdown with no error or loss", async (profile) => {
  const options = { origin: ORIGIN, epochUnixMs: Date.UTC(2026, 0, 1), profile, clockS: -5 };
  const fleet = await TrainingFleet.create(showOf([0, 300], 0), options);
  fleet.addFault(parseFaultOrder("unauthorised:300"));
  const reader = new MavlinkReader({ mavlinkVersion: "v2" });
  for (let step = 0; step < 2 * STEPS_PER_S; step++) {
    for (const datagram of await fleet.step(step / STEPS_PER_S)) {
      expect(reader.read(datagram, "fleet:1", { port: 0, idOffset: 0 }, step * 100).faults).toEqual([]);
    }
  }
  const { armed, showClockS } = rowsOf(reader.takeBatch(Infinity));
  expect([Object.fromEntries(armed), showClockS[0], reader.loss().lost]).toEqual([{ 0: 1, 300: 0 }, [0, -5], 0]);
});

const preArm = (sensor, text) => ({ failed: 0x1000_0000 | sensor, text: `PreArm: ${text}` });

test.each([
  ["no-show", { flags: 0x3c }, false],
  ["no-origin", { flags: 0x8c }, false],
  ["no-fence", { flags: 0xb4, disabled: 0x10_0000 }, true],
  ["fence-breach", { flags: 0xbd, text: "Fence breached" }, true],
  ["low-battery", { percent: 18, millivolts: 10_650, text: "Battery is low" }, true],
  ["critical-battery", { percent: 9, millivolts: 10_050, text: "Battery is critical" }, false],
  ["compass", preArm(4, "Compass not healthy"), false],
  ["gyroscope", preArm(1, "Gyroscope not healthy"), false],
  ["accelerometer", preArm(2, "Accelerometer not healthy"), false],
  ["barometer", preArm(8, "Barometer not healthy"), false],
  ["motors", preArm(0x8000, "Motors not healthy"), false],
  ["prearm", preArm(0, "Accelerometers need calibration"), false],
  ["error", { stage: 9, text: "Motors stopped: show abandoned" }, false],
  ["gps-3d", { fix: 3, rawFix: 3 }, true],
  ["no-gps", { fix: 1, rawFix: 1, ...preArm(0x20, "No GPS fix") }, false],
  ["no-rtk", { rtk: 1 }, true],
  ["off-slot", { northM: near(1.06), eastM: near(1.06) }, true],
  ["far-off-slot", { northM: near(2.83), eastM: near(2.83), stage: 0x82 }, false],
  ["wrong-heading", { heading: 120 }, true],
  ["unauthorised", { flags: 0xb8, more: 0x01 }, false],
  ["lights-only", { more: 0x0d }, false],
  ["failsafe", { state: 5, text: "Failsafe triggered" }, false],
  ["reboot", { stage: 1, more: 0x06 }, true],
])("%s changes only its own facts, on only its own aircraft", async (name, changes, takesOff) => {
  const { fleet, heard, until } = await fly({ faults: [`${name}:1`] });
  expect(await until(1)).toEqual({ ...WAITING, ...changes });
  expect(heard[2]).toEqual({ ...WAITING, eastM: near(3) });
  fleet.startIn(3);
  expect((await until(6)).upM).toBe(takesOff ? 2 : 0);
});

test.each([
  ["land", { mode: 9, stage: 0, state: 4, base: 0xa1, velocity: [0, 0, 150] }],
  ["failsafe", { mode: 9, state: 5, base: 0xa1, velocity: [0, 0, 150] }],
  ["error", { stage: 9, base: 0x21 }],
  ["reboot", { more: 0x06, base: 0x21 }],
])("%s in flight brings an aircraft down where it is", async (name, reported) => {
  const { until } = await fly({ clockS: 9, faults: [`${name}:1@10.05`] });
  expect(await until(1)).toMatchObject({ stage: 4, upM: 10 });
  expect(await until(2)).toMatchObject(reported);
  expect(await until(10)).toMatchObject({ northM: near(10), upM: 0, base: 0x21 });
});

test("a fault lasts between its times, and a show time waits for a start", async () => {
  const { fleet, until } = await fly({ faults: ["gps-3d@+2..+4", "no-fence@..-1", "no-rtk", "silent:1@2"] });
  expect([(await until(1)).fix, (await until(3)).fix, (await until(5)).fix]).toEqual([6, 3, 6]);
  expect(await until(11)).toMatchObject({ fix: 5, disabled: 0x10_0000 });
  expect((await until(61)).fix).toBe(3);
  fleet.faults.clear("no-rtk");
  fleet.startIn(0);
  expect(await until(70)).toMatchObject({ fix: 6, rtk: 26, disabled: 0, clockS: 1 });
});

test("an aircraft that is mended after the start stays on the ground", async () => {
  const { heard, until } = await fly({ clockS: -1, faults: ["compass:1@..2"] });
  expect([await until(6), heard[2].stage]).toMatchObject([{ failed: 0, base: 0x21, upM: 0 }, 4]);
});

test("for a show that begins in the air, the fleet parks on the ground and climbs before the start", async () => {
  const { fleet, until } = await fly({ firstUpM: 10 });
  expect((await until(1)).upM).toBe(0);
  expect(() => fleet.startIn(2)).toThrow(/climb takes 5 s/);
  fleet.startIn(6);
  expect([(await until(4)).upM, (await until(8)).upM]).toEqual([4, 11]);
});

test.each([
  [{ faults: ["compas:1"] }, /no fault "compas".*no-show, no-origin/],
  [{ faults: ["compass:"] }, /No ids/],
  [{ faults: ["compass:2-1"] }, /runs backwards/],
  [{ faults: ["compass:1-4"] }, /no aircraft 3-4. Its ids go from 1 to 2/],
  [{ faults: ["compass@soon"] }, /"soon" is no time/],
  [{ faults: ["compass@.."] }, /is no time/],
  [{ faults: ["compass@5..3"] }, /ends before it begins/],
  [{ ids: [65_280] }, /ids up to 65279/],
  [{ origin: { ...ORIGIN, latitude: 90 } }, /near a pole/],
])("%j is refused", (options, message) => expect(fly(options)).rejects.toThrow(message));

describeWithCorpus("frames are written as pymavlink writes them", () => {
  test("byte for byte, with their trailing zeros dropped", () => {
    const { vectors } = JSON.parse(readFileSync(corpusPath("mavlink-raw/GENERATED-vectors.json"), "utf8"));
    const unsigned = vectors.filter(({ hex }) => /^fd..00/.test(hex));
    expect(unsigned.length).toBeGreaterThan(5);
    const writer = new FrameWriter();
    for (const { hex, seq, sysid, fields } of unsigned) {
      writer.payload.set(Buffer.from(hex, "hex").subarray(10, -2));
      writer.addFrame({ id: sysid, sequence: seq }, fields.mavpackettype, 98);
      expect(Buffer.concat(writer.takeDatagrams()).toString("hex")).toBe(hex);
    }
  });
});
