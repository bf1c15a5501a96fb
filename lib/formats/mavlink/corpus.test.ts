import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { heartbeat } from "#kit/mavlink.ts";
import { rowsOf } from "#kit/telemetry.ts";
import { PositionKind } from "#proto";
import { MavlinkFrame } from "./frame.ts";
import { MESSAGES } from "./messages.ts";
import { MavlinkReader } from "./reader.ts";
import { looksLikeTlog, TlogReader } from "./tlog.ts";

const bytesOf = (name) => readFileSync(corpusPath(name));
const jsonOf = (name) => JSON.parse(bytesOf(name).toString());
const degrees = (radians) => (radians * 180) / Math.PI;
const globalRow = (id, { lat, lon, alt, relative_alt, hdg }) => [
  id,
  PositionKind.GLOBAL,
  lat / 1e7,
  lon / 1e7,
  alt / 1000,
  relative_alt / 1000,
  hdg / 100,
];
const attitudeRow = (id, { roll, pitch, yaw }, digits = 3) =>
  [id, degrees(roll), degrees(pitch), (degrees(yaw) + 360) % 360].map((value) => expect.closeTo(value, digits));

/** A heartbeat goes first, since a recording may begin before its vehicle has made itself known. */
function readDatagrams(datagrams, system = 1) {
  const reader = new MavlinkReader({ mavlinkVersion: "v2" });
  const network = { port: 0, idOffset: 0 };
  reader.read(heartbeat({ system }), "test:1", network, 0);
  const readings = datagrams.map((datagram) => reader.read(datagram, "log:1", network, 0));
  return { ...rowsOf(reader.takeBatch(Infinity)), readings, faults: readings.flatMap(({ faults }) => faults) };
}

describeWithCorpus("MAVLink files read as pymavlink reads them", () => {
  test.each(["vtol", "ardusub-qgc-bad-crc", "battery_status"])("%s.tlog", (name) => {
    const bytes = bytesOf(`tlog/${name}.tlog`);
    const expected = jsonOf(`tlog/${name}.tlog.expected.json`);
    const log = new TlogReader();
    const records = [...log.push(bytes), ...log.end()];
    // Without their seeds we cannot tell that these are bad, so they pass as unknown messages.
    const badFrames = Object.values(expected.badCrcById).reduce((sum, count) => sum + count, 0);
    expect(looksLikeTlog(bytes.subarray(0, 65_536))).toBe(true);
    expect([records.length, log.skippedBytes, records[0].timeUs, records.at(-1).timeUs]).toEqual([
      expected.validFrames + badFrames,
      expected.skippedBytes,
      expected.firstUsec,
      expected.lastUsec,
    ]);

    const frame = new MavlinkFrame();
    const names = records.map((record) => frame.read(record.frame, 0) === "checked" && frame.name);
    for (const message of Object.keys(MESSAGES)) {
      expect(names.filter((found) => found === message).length, message).toBe(expected.counts[message] ?? 0);
    }

    const { heard, faults, positions, attitudes, batteryPercent, batteryVoltageV } = readDatagrams(
      records.map((record) => record.frame),
    );
    const globals = positions.filter(([, kind]) => kind === PositionKind.GLOBAL);
    // Three of the VTOL's positions are overtaken by later ones.
    const late = name === "vtol" ? 3 : 0;
    expect([heard, faults, globals.length + late]).toEqual([[1], [], expected.globalPositionInt]);
    for (const sample of expected.globalPositionSamples) expect(globals).toContainEqual(globalRow(1, sample));
    for (const sample of expected.attitudeSamples) expect(attitudes[sample.index]).toEqual(attitudeRow(1, sample));
    for (const { battery_remaining: percent, voltages } of expected.batterySamples) {
      if (percent >= 0) expect(batteryPercent).toContainEqual([1, percent]);
      expect(batteryVoltageV).toContainEqual([1, voltages[0] / 1000]);
    }
  });

  test("GH-5.bin, which starts mid-frame and mixes versions; its quaternions agree with its angles", () => {
    const bytes = bytesOf("mavlink-raw/GH-5.bin");
    const { validFrames, counts, attitudeSamples } = jsonOf("mavlink-raw/GH-5.bin.expected.json");
    const { readings, faults, attitudes } = readDatagrams([bytes]);
    expect([readings[0].packets - faults.length, faults.length]).toEqual([validFrames, 1]);
    expect(attitudes).toHaveLength(counts.ATTITUDE + counts.ATTITUDE_QUATERNION);
    for (const sample of attitudeSamples) {
      expect(attitudes.slice(2 * sample.index, 2 * sample.index + 2)).toEqual(Array(2).fill(attitudeRow(1, sample, 1)));
    }
    expect(looksLikeTlog(bytes)).toBe(false);
  });

  test("frames that pymavlink encoded", () => {
    const rowsFor = {
      HEARTBEAT: () => ({}),
      GLOBAL_POSITION_INT: (fields) => ({ positions: [globalRow(7, fields)] }),
      ATTITUDE: (fields) => ({ attitudes: [attitudeRow(7, fields)] }),
      LOCAL_POSITION_NED: ({ x, y, z }) => ({ positions: [[7, PositionKind.LOCAL, x, y, -z, NaN, NaN]] }),
      GPS_RAW_INT: ({ lat, lon, alt, fix_type, satellites_visible }) => ({
        positions: [[7, PositionKind.RAW_GPS, lat / 1e7, lon / 1e7, alt / 1000, NaN, NaN]],
        gpsFix: [[7, fix_type]],
        satellites: [[7, satellites_visible]],
      }),
      SYS_STATUS: (fields) => ({
        batteryPercent: [[7, fields.battery_remaining]],
        batteryVoltageV: [[7, fields.voltage_battery / 1000]],
      }),
      DATA16: (_, { rgb, fix, satellites }) => ({
        colors: [[7, ...rgb, 255]],
        gpsFix: [[7, fix]],
        satellites: [[7, satellites]],
      }),
    };
    const { vectors } = jsonOf("mavlink-raw/GENERATED-vectors.json");
    expect(vectors.length).toBeGreaterThan(0);
    for (const { name, hex, fields, meaning } of vectors) {
      expect(readDatagrams([Buffer.from(hex, "hex")], 7), name).toMatchObject({
        readings: [{ packets: 1, faults: [], isFromVehicle: true }],
        ...rowsFor[fields.mavpackettype](fields, meaning),
      });
    }
  });
});
