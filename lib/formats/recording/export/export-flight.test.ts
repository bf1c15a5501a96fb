import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { Readable } from "node:stream";
import zstd from "@foxglove/wasm-zstd";
import { McapIndexedReader } from "@mcap/core";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { useFolder } from "#kit/fixtures.ts";
import { RecordingWriter } from "../recording-writer.ts";
import { FlightFile } from "../review/flight-file.ts";
import { exportFlight } from "./export-flight.ts";

const START_MS = Date.UTC(2026, 5, 1);
const folder = await useFolder();

/** All are 10 m north, and fly east at 1 m/s. Drone 317 is unheard from 2 s to 4 s, and the anchor moves at 6 s. */
async function record({
  ids = Uint16Array.of(5, 317),
  timesS = [0, 1, 2, 3, 4, 5, 6],
  hasAnchor = true,
  hasSampleTimes = true,
} = {}) {
  const path = join(folder, `${randomUUID()}.mcap`);
  const writer = await RecordingWriter.create(path, { name: "Flight", createdAtMs: START_MS });
  const each = (valuesOf) => [...ids].flatMap(valuesOf);
  for (const timeS of timesS) {
    const atMs = START_MS + timeS * 1000;
    const sampledAtS = (id) => (id === 317 && timeS >= 2 && timeS <= 4 ? 1 : timeS);
    const anchor = { isSet: true, latitude: timeS < 6 ? 47 : 48, longitude: 8, altitudeM: 500 };
    const telemetry = { batteryVoltageV: Float32Array.from(ids, (id) => (id === 317 ? 16 - timeS / 4 : Number.NaN)) };
    const text = { 1: '=1+1, "low"', 2: "GPS lost" }[timeS];
    const texts = text ? [{ id: 317, severity: 4, text }] : [];
    writer.flight.addAircraft(atMs, { snapshot: { ids, telemetry, names: [[317, "@北<&>"]] }, texts });
    await writer.addFrame({
      ...{ atMs, utcMs: atMs, ids, agesMs: each((id) => (timeS - sampledAtS(id)) * 1000) },
      positionsCm: Int32Array.from(each((id) => [1000, sampledAtS(id) * 100, 2000])),
      colors: Uint8Array.from(each(() => [255, 100, 0, 255])),
    });
    if (hasAnchor) writer.addMessage("status", { anchor });
  }
  await writer.finish();
  const file = await FlightFile.open(path);
  onTestFinished(() => file.close());
  file.index.contents.hasSampleTimes = hasSampleTimes;
  return async (format, choice = {}) => {
    const parts = await Readable.from(await exportFlight(file, { format, name: "A & B", ...choice })).toArray();
    return Buffer.concat(parts.map((part) => Buffer.from(part)));
  };
}

/** By topic, each checked against the schema that the file holds. */
async function messagesOf(bytes) {
  const reader = await McapIndexedReader.Initialize({
    readable: {
      size: async () => BigInt(bytes.length),
      read: async (offset, size) => bytes.subarray(Number(offset), Number(offset + size)),
    },
    decompressHandlers: { zstd: (packed, size) => zstd.decompress(packed, Number(size)) },
  });
  const jsonOf = ({ data }) => JSON.parse(Buffer.from(data).toString());
  const schemas = new Map([...reader.schemasById].map(([id, schema]) => [id, z.fromJSONSchema(jsonOf(schema))]));
  const topics = {};
  for await (const message of reader.readMessages()) {
    const { topic, schemaId } = reader.channelsById.get(message.channelId);
    topics[topic] ??= [];
    topics[topic].push(schemas.get(schemaId).parse(jsonOf(message)));
  }
  return topics;
}

test("CSV has a row for each real sample, placed by the anchor of its time, and keeps text as text", async () => {
  const exported = await record();
  const text = (await exported("csv", { ids: "317" })).toString();
  const [headings, ...rows] = text
    .split("\r\n")
    .slice(0, -1)
    .map((line) => line.split(","))
    .filter((cells) => cells[4] !== "");
  const column = (name) => rows.map((row) => row[headings.indexOf(name)]);
  expect(column("\ufefftimeS")).toEqual(["0", "1", "5", "6"]);
  expect(rows[1].slice(1, 14).join()).toBe(
    "2026-06-01T00:00:01.000Z,317,'@北<&>,10,1,20,47.0000900,8.0000131,520.00,255,100,0,255",
  );
  expect(column("latitude").at(-1)).toBe("48.0000899");
  expect(column("batteryVoltageV")).toEqual(["16", "15.75", "14.75", "14.5"]);
  expect(column("gpsFix")).toEqual(["", "", "", ""]);
  expect(text).toContain(`,"'=1+1, ""low"""\r\n`);
  const span = (await exported("csv", { fromS: 3, toS: 5 })).toString();
  expect([...span.matchAll(/^(\d),[^,]+,(\d+),[^,]*,\d/gm)].map(([, timeS, id]) => `${id}@${timeS}`)).toEqual([
    "5@3",
    "5@4",
    "5@5",
    "317@5",
  ]);
});

test.each([
  [
    [0, 1, 2],
    ["2||GPS lost", "2|15.5|"],
  ],
  [
    [0, 1, 2, 3, 4],
    ["2||GPS lost", "3|15.25|", "4|15|"],
  ],
])("CSV keeps what a drone reported after its last position: %j", async (timesS, expected) => {
  const text = (await (await record({ timesS }))("csv")).toString();
  const [headings, ...rows] = text
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  const unplaced = rows.filter((row) => row[4] === "");
  expect(unplaced.map((row) => [row[0], row[headings.indexOf("batteryVoltageV")], row.at(-1)].join("|"))).toEqual(
    expected,
  );
  expect(unplaced.map((row) => [row[2], row[3], row.length])).toEqual(
    expected.map(() => ["317", "'@北<&>", headings.length]),
  );
});

test("KML breaks a track at a dropout, and ends with the last known position", async () => {
  const kml = (await (await record())("kml", { ids: "317", toS: 5 })).toString();
  expect(
    kml
      .split("<gx:Track>")
      .slice(1)
      .map((track) => track.match(/\d\d(?=\.000Z<\/when>)/g)),
  ).toEqual([["00", "01"], ["05"]]);
  expect(kml).toContain("<name>Drone 317 (@北&#60;&#38;&#62;): last known</name>");
  expect(kml).toContain("<altitudeMode>absolute</altitudeMode><coordinates>8.0000657,47.0000900,520.00<");
});

test("a hover in format 1 stays in its KML track, and lasts until the drone moves", async () => {
  const kml = (await (await record({ hasSampleTimes: false }))("kml", { ids: "317", toS: 5 })).toString();
  expect(kml.split("<gx:Track>")).toHaveLength(2);
  expect(kml.match(/\d\d(?=\.000Z<\/when>)/g)).toEqual(["00", "01", "04", "05"]);
  expect(kml.match(/(?<=<gx:coord>)\S+/g)).toEqual(["8.0000000", "8.0000131", "8.0000131", "8.0000657"]);
});

test("Foxglove gets east as x, and a topic for each drone's telemetry", async () => {
  const topics = await messagesOf(await (await record())("foxglove"));
  const { data, fields, point_stride, frame_id } = topics["/swarm"][5];
  const point = Buffer.from(data, "base64").subarray(point_stride);
  const readers = { 1: "readUInt8", 5: "readUInt32LE", 7: "readFloatLE" };
  const values = Object.fromEntries(fields.map(({ name, offset, type }) => [name, point[readers[type]](offset)]));
  expect(values).toEqual({ x: 5, y: 10, z: 20, red: 255, green: 100, blue: 0, alpha: 255, id: 317 });
  expect(topics["/tf"]).toMatchObject([{ child_frame_id: frame_id }]);
  expect(topics["/drones/317/telemetry"].map(({ batteryVoltageV }) => batteryVoltageV)).toEqual([
    16, 15.75, 15.25, 15, 14.75, 14.5,
  ]);
  expect(topics["/drones/317/telemetry"][2]).not.toHaveProperty("upM");
  expect(topics["/drones/5/telemetry"][0]).not.toHaveProperty("batteryVoltageV");
  expect(topics["/drones/317/location"][2]).toMatchObject({ longitude: expect.closeTo(8.0000657, 6), altitude: 520 });
  expect(topics["/events"]).toMatchObject([
    { name: "drone 317", level: 3, timestamp: { sec: START_MS / 1000 + 1 } },
    { message: "GPS lost" },
  ]);
});

test("a large fleet shares its topics by the hundred", async () => {
  const ids = Uint16Array.from({ length: 600 }, (_, id) => id);
  const topics = await messagesOf(await (await record({ ids, timesS: [0] }))("foxglove"));
  expect(topics["/drones/300_399/telemetry"].filter(({ id }) => id === 317)).toMatchObject([{ batteryVoltageV: 16 }]);
});

test("what cannot be exported is refused with the remedy", async () => {
  const ids = Uint16Array.from({ length: 600 }, (_, id) => id);
  const exported = await record({ ids, timesS: [0, 1001], hasAnchor: false });
  for (const [format, choice, code] of [
    ["kml", {}, "exportTooLarge"],
    ["kml", { ids: "5" }, "exportHasNoPlace"],
    ["csv", { ids: "900" }, "exportHasNoDrones"],
    ["csv", { fromS: 2000 }, "exportSpanEmpty"],
  ])
    await expect(exported(format, choice)).rejects.toMatchObject({ reason: { code } });
});

test("a recording of format 1 gives no position twice", async () => {
  const file = await FlightFile.open(
    "test/fixtures/data-1/sequencer/recordings/0423e189-0149-4635-9129-3499b334beec.mcap",
  );
  onTestFinished(() => file.close());
  const exported = async (format) => Readable.from(await exportFlight(file, { format, name: "Old" })).toArray();
  const rows = (await exported("csv"))
    .join("")
    .split("\r\n")
    .slice(1, -1)
    .map((line) => line.split(","));
  const ofDrones = [...file.index.contents.ids].map((id) => rows.filter((row) => row[2] === String(id) && row[4]));
  for (const places of ofDrones.map((own) => own.map((row) => row.slice(4, 7).join()))) {
    expect(places).not.toEqual([]);
    expect(places.filter((place, at) => place === places[at - 1])).toEqual([]);
  }
  expect(await messagesOf(Buffer.concat(await exported("foxglove")))).toHaveProperty("/swarm");
});
