import { randomUUID } from "node:crypto";
import { open, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import zstd from "@foxglove/wasm-zstd";
import { McapIndexedReader, McapStreamReader } from "@mcap/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { useFolder } from "#kit/fixtures.ts";
import { GapCause } from "#proto";
import { unpackChunk } from "./compression.ts";
import { openRecording } from "./open-recording.ts";
import { indexAt } from "./read-index.ts";
import { exportedFile } from "./recording-settings.ts";
import { RecordingWriter } from "./recording-writer.ts";
import { recoverRecording } from "./recover.ts";

const START_MS = 1_800_000_000_000;
const label = { name: "彩排 1", createdAtMs: START_MS };
const decompressHandlers = { zstd: (bytes, size) => zstd.decompress(bytes, Number(size)) };

const newPath = () => join(folder, `${randomUUID()}.mcap`);
const folder = await useFolder();
await zstd.isLoaded;

function frameOf(afterMs, drones) {
  const turned = drones.filter(({ attitude }) => attitude);
  return {
    atMs: START_MS + afterMs,
    ids: Uint16Array.from(drones, ({ id }) => id),
    positionsCm: Int32Array.from(drones.flatMap(({ at }) => at)),
    colors: Uint8Array.from(drones.flatMap(({ color }) => color)),
    attitudes: {
      ids: Uint16Array.from(turned, ({ id }) => id),
      anglesDeg: Float32Array.from(turned.flatMap(({ attitude }) => attitude)),
    },
  };
}

/** Four frames a second. A drone joins with each second. */
const flightAt = (frame) =>
  Array.from({ length: 1 + Math.floor(frame / 4) }, (_, id) => ({
    id,
    at: [frame * 7, id - frame * frame, 300],
    color: [frame, id, 0, 255],
  }));

async function writeFlight(frames, openFile = undefined) {
  const path = newPath();
  const writer = await RecordingWriter.create(path, label, openFile);
  const write = async () => {
    for (let frame = 0; frame < frames; frame++) {
      await writer.addFrame(frameOf(frame * 250, flightAt(frame)));
      if (frame % 5 === 0) writer.addMessage("roster", { batteryPercents: Uint8Array.of(frame) });
    }
  };
  const failure = await write().catch((error) => error);
  await writer.finish().catch(() => {});
  return { path, body: writer.body, failure };
}

async function dronesAt(player, timeS) {
  const { positionsCm, colors } = await player.sample(timeS);
  return Array.from(player.ids, (id, row) => ({
    id,
    at: [...positionsCm.subarray(row * 3, row * 3 + 3)],
    color: [...colors.subarray(row * 4, row * 4 + 4)],
  })).filter(({ at }) => !Number.isNaN(at[0]));
}

async function expectFlight(path, frames) {
  const player = await openRecording(path);
  expect(player.durationS).toBe(Math.max(0, frames - 1) / 4);
  expect(player.ids.length).toBe(Math.ceil(frames / 4));
  for (let frame = 0; frame < frames; frame++) expect(await dronesAt(player, frame / 4)).toEqual(flightAt(frame));
  await player.close();
}

/** Reads a file with @mcap/core alone, and decodes its messages with the schemas that it embeds. */
async function messagesIn(bytes) {
  const stream = new McapStreamReader({ decompressHandlers, validateCrcs: true });
  stream.append(bytes);
  while (stream.nextRecord());
  expect(stream.done()).toBe(true);

  const read = async (offset, size) => bytes.subarray(Number(offset), Number(offset + size));
  const readable = { size: async () => BigInt(bytes.length), read };
  const reader = await McapIndexedReader.Initialize({ readable, decompressHandlers });
  const messages = [];
  for await (const { channelId, data } of reader.readMessages({ validateCrcs: true })) {
    const { topic, schemaId } = reader.channelsById.get(channelId);
    const schema = reader.schemasById.get(schemaId);
    const type = createFileRegistry(fromBinary(FileDescriptorSetSchema, schema.data)).getMessage(schema.name);
    messages.push({ topic, ...fromBinary(type, data) });
  }
  expect(reader.statistics.messageCount).toBe(BigInt(messages.length));
  return messages;
}

test("any frames come back exactly, in whatever order they are asked for", async () => {
  const angle = (min, max) => fc.double({ min, max, noNaN: true });
  const drone = fc.record({
    id: fc.oneof(fc.nat(5), fc.constant(65_535)),
    at: fc.array(fc.oneof(fc.integer({ min: -200, max: 200 }), fc.integer()), { minLength: 3, maxLength: 3 }),
    color: fc.array(fc.nat(255), { minLength: 4, maxLength: 4 }),
    attitude: fc.option(fc.tuple(angle(-180, 180), angle(-180, 180), angle(0, 359.999))),
  });
  const swarm = (minLength) =>
    fc.uniqueArray(drone, { selector: ({ id }) => id, minLength }).map((all) => all.toSorted((a, b) => a.id - b.id));
  const later = fc.array(fc.tuple(fc.integer({ min: 1, max: 600 }), swarm(0)), { maxLength: 12 });
  const property = fc.asyncProperty(swarm(1), later, fc.array(fc.nat()), async (first, rest, seeks) => {
    let afterMs = 0;
    const frames = [[0, first], ...rest].map(([stepMs, drones]) => {
      afterMs += stepMs;
      return { afterMs, drones };
    });
    const path = newPath();
    const writer = await RecordingWriter.create(path, label);
    for (const frame of frames) await writer.addFrame(frameOf(frame.afterMs, frame.drones));
    await writer.finish();

    const player = await openRecording(path);
    for (const index of [...frames.keys(), ...seeks.map((seek) => seek % frames.length)]) {
      const { drones } = frames[index];
      const timeS = frames[index].afterMs / 1000;
      const expected = drones.map(({ id, at, color }) => ({ id, at: at.map(Math.fround), color }));
      expect(await dronesAt(player, timeS)).toEqual(expected);
      expect(await dronesAt(player, timeS + 0.0009)).toEqual(expected);
      const { attitudesDeg } = await player.sample(timeS);
      for (const { id, attitude } of drones) {
        for (const [axis, deg] of (attitude ?? [0, 0, 0]).entries()) {
          const errorDeg = Math.abs((attitudesDeg[player.ids.indexOf(id) * 3 + axis] ?? 0) - deg);
          expect(Math.min(errorDeg, Math.abs(360 - errorDeg))).toBeLessThan(0.0051);
        }
      }
      for (const direction of [1, -1] as const) {
        const beside = frames[index + direction];
        expect(await player.frameBeside(timeS, direction)).toBe(beside && beside.afterMs / 1000);
      }
    }
    await player.close();
  });
  await fc.assert(property, { numRuns: 25 });
});

test("a file cut anywhere is resumed after its last whole chunk, with the gap marked, and stays valid", async () => {
  const { path, body } = await writeFlight(12);
  const whole = await readFile(path);
  const [, second, third] = body.chunks.map(({ chunkStartOffset }) => Number(chunkStartOffset));
  for (const [cutAt, kept] of [
    [second + 5, 4],
    [third + 40, 8],
    [whole.length - 3, 12],
  ]) {
    await writeFile(path, whole.subarray(0, cutAt));
    const writer = await RecordingWriter.resume(path, (await indexAt(path)).unfinished);
    await writer.addFrame(frameOf(5000, flightAt(1)));
    await writer.finish();

    const frames = (await messagesIn(await readFile(path))).filter(({ topic }) => topic === "/swarm/frames");
    expect(frames).toHaveLength(kept + 1);
    expect(frames[kept]).toMatchObject({ isCut: true, gap: { cause: GapCause.SEQUENCER_RESTARTED } });
    expect((await indexAt(path)).contents).toMatchObject({
      ...label,
      warnings: [{ detail: expect.stringMatching(/restarted/) }],
    });
    const player = await openRecording(path);
    for (let frame = 0; frame < kept; frame++) expect(await dronesAt(player, frame / 4)).toEqual(flightAt(frame));
    expect([await dronesAt(player, 4.9), await dronesAt(player, 5)]).toEqual([flightAt(kept - 1), flightAt(1)]);
    await player.close();
  }
});

test("time 0 is the first frame with drones, and a clock that steps back loses no frame", async () => {
  const path = newPath();
  const writer = await RecordingWriter.create(path, label);
  await writer.addFrame(frameOf(0, []));
  await writer.addFrame(frameOf(5000, flightAt(0)));
  await writer.addFrame(frameOf(4000, flightAt(1)));
  await writer.finish();
  const player = await openRecording(path);
  expect(await dronesAt(player, 0)).toEqual(flightAt(0));
  expect(await dronesAt(player, await player.frameBeside(0, 1))).toEqual(flightAt(1));
  await player.close();
});

test("MCAP's own readers decode frames, gaps and rosters with the embedded schemas", async () => {
  const path = newPath();
  const writer = await RecordingWriter.create(path, label);
  writer.addMessage("status", { anchor: { latitude: 22.5 }, problems: [{ code: "dronesLost", params: { a: "b" } }] });
  await writer.addFrame(frameOf(0, flightAt(0)));
  await writer.addFrame(frameOf(500, flightAt(1)));
  writer.markGap({ cause: GapCause.LOST_ON_BUS, frames: 3 });
  await writer.addFrame(frameOf(1000, flightAt(2)));
  await writer.finish();

  expect(await messagesIn(await readFile(path))).toMatchObject([
    { topic: "/swarm/frames", isKeyframe: true },
    { topic: "/stage/status", anchor: { latitude: 22.5 }, problems: [{ code: "dronesLost", params: { a: "b" } }] },
    { topic: "/swarm/frames", isKeyframe: false },
    { topic: "/swarm/frames", isKeyframe: true, gap: { frames: 3 } },
  ]);
  expect((await recoverRecording(path)).contents).toMatchObject({
    ...label,
    warnings: [{ detail: "Frames are missing (3) in a gap at 0.50 s: they did not arrive over the bus." }],
  });
});

test("a file cut anywhere keeps every whole chunk, also if its recovery is cut short too", async () => {
  const { path, body } = await writeFlight(20);
  const whole = await readFile(path);
  const beginning = Number(body.metadata[0].offset + body.metadata[0].length);
  const ends = body.chunks.map((chunk) =>
    Number(chunk.chunkStartOffset + chunk.chunkLength + chunk.messageIndexLength),
  );
  const offsets = fc.oneof(
    fc.integer({ min: beginning, max: body.sizeBytes }),
    fc.integer({ min: body.sizeBytes, max: whole.length - 1 }),
    fc.constantFrom(beginning, ...ends, ...ends.map((end) => end - 1)),
  );
  const property = fc.asyncProperty(offsets, fc.integer({ min: 1, max: 1000 }), async (cutAt, unwritten) => {
    const torn = newPath();
    const frames = ends.filter((end) => end <= cutAt).length * 4;
    await writeFile(torn, whole.subarray(0, cutAt));
    await expectFlight(torn, frames);
    await recoverRecording(torn);
    await writeFile(torn, (await readFile(torn)).subarray(0, -unwritten));
    await recoverRecording(torn);

    const again = await recoverRecording(torn);
    expect(again.unfinished).toBeUndefined();
    expect(again.contents.warnings).toMatchObject([{ detail: expect.stringContaining("recovered") }]);
    const messages = await messagesIn(await readFile(torn));
    expect(messages.filter(({ topic }) => topic === "/swarm/frames")).toHaveLength(frames);
    await expectFlight(torn, frames);
  });
  await fc.assert(property, { numRuns: 40 });
});

test("a file that ends in zeros after a power cut is recovered", async () => {
  const { path, body } = await writeFlight(8);
  await writeFile(path, (await readFile(path)).fill(0, body.sizeBytes));
  expect((await recoverRecording(path)).contents.warnings).toMatchObject([
    { detail: expect.stringContaining("recovered") },
  ]);
  await expectFlight(path, 8);
});

test("a full disk keeps the whole chunks, which play and export without an ending", async () => {
  const roomBytes = Number((await writeFlight(20)).body.chunks[3].chunkStartOffset) + 30;
  const { path, failure } = await writeFlight(20, async (created) => {
    const file = await open(created, "r+");
    return {
      truncate: (size) => file.truncate(size),
      datasync: () => file.datasync(),
      close: () => file.close(),
      async write(bytes, offset, length, position) {
        if (position >= roomBytes) throw Object.assign(new Error("no space"), { code: "ENOSPC" });
        return file.write(bytes, offset, Math.min(length, roomBytes - position), position);
      },
    };
  });
  expect(failure).toMatchObject({ code: "ENOSPC" });
  await expectFlight(path, 12);
  const pieces = [];
  for await (const piece of await exportedFile(path, [], {})) pieces.push(piece);
  const messages = await messagesIn(Buffer.concat(pieces));
  expect(messages.filter(({ topic }) => topic === "/swarm/frames")).toHaveLength(12);
});

test("damaged, foreign and newer files are refused and left as they are", async () => {
  const { path, body } = await writeFlight(12);
  const whole = await readFile(path);
  const second = Number(body.chunks[1].chunkStartOffset);
  const spoiled = (at, length) => Buffer.from(whole.subarray(0, length)).fill(0x7f, at, at + 1);
  const newer = Buffer.from(
    whole.toString("latin1").replaceAll("format\x01\0\0\x002", "format\x01\0\0\x003"),
    "latin1",
  );
  for (const [bytes, reason] of [
    [Buffer.from("not a recording at all"), /not an MCAP/],
    [newer, /format 3/],
    [newer.subarray(0, body.sizeBytes), /format 3/],
    [spoiled(whole.length - 200, whole.length), /CRC/],
    [spoiled(second, body.sizeBytes), /damaged at byte/],
    [spoiled(second + 3, body.sizeBytes), /malformed/],
  ]) {
    await writeFile(path, bytes);
    await expect(recoverRecording(path)).rejects.toThrow(reason);
    await expect(openRecording(path)).rejects.toThrow(path);
    expect((await readFile(path)).equals(bytes)).toBe(true);
  }
});

test("a damaged chunk is named by its time, and the others still play", async () => {
  const { path, body } = await writeFlight(12);
  const bytes = await readFile(path);
  bytes[Number(body.chunks[1].chunkStartOffset + body.chunks[1].chunkLength) - 20] ^= 0xff;
  await writeFile(path, bytes);
  const player = await openRecording(path);
  expect(await dronesAt(player, 0.75)).toEqual(flightAt(3));
  await expect(player.sample(1.5)).rejects.toThrow(/cannot be read at 1.0 s/);
  expect(await dronesAt(player, 2)).toEqual(flightAt(8));
  await player.close();
});

test("playing reads the next chunk ahead, and no further", async () => {
  const { path } = await writeFlight(20);
  let unpacked = 0;
  const player = await openRecording(path, (record) => {
    unpacked++;
    return unpackChunk(record);
  });
  await player.sample(1);
  await player.close();
  // The third is an earlier one, whose roster says which drones were lost.
  expect(unpacked).toBe(3);
});

test("a recording that is known to be simulated says so before its first frame", async () => {
  const [path, crashed] = [newPath(), newPath()];
  const writer = await RecordingWriter.create(path, { ...label, isSimulated: true });
  await writeFile(crashed, await readFile(path));
  await writer.addFrame(frameOf(0, flightAt(0)));
  await writer.finish();
  for (const file of [path, crashed]) {
    const { warnings } = (await recoverRecording(file)).contents;
    expect(warnings.filter(({ detail }) => detail.includes("SIMULATED"))).toHaveLength(1);
  }
});

test("a simulated recording says so, once, after a crash and after it is resumed", async () => {
  const [path, crashed, resumed] = [newPath(), newPath(), newPath()];
  const writer = await RecordingWriter.create(path, label);
  writer.markSimulated();
  await writer.addFrame(frameOf(0, flightAt(0)));
  await writer.flush();
  for (const copy of [crashed, resumed]) await writeFile(copy, await readFile(path));
  await writer.finish();
  await (await RecordingWriter.resume(resumed, (await indexAt(resumed)).unfinished)).finish();
  for (const file of [path, crashed, resumed]) {
    const { warnings } = (await recoverRecording(file)).contents;
    expect(warnings.filter(({ detail }) => detail.includes("SIMULATED"))).toHaveLength(1);
  }
});
