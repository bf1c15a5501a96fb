import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { useFolder } from "#kit/fixtures.ts";
import { GapCause } from "#proto";
import { CUT_SHORT } from "./format.ts";
import { indexOfRecording, readFrames } from "./read-frames.ts";
import { RecordingWriter } from "./recording-writer.ts";
import { recoverRecording } from "./recover.ts";

const START_MS = 1_800_000_000_000.25;

const folder = await useFolder();

async function written(write) {
  const path = join(folder, `${randomUUID()}.mcap`);
  const writer = await RecordingWriter.create(path, { name: "Flight", createdAtMs: 0 });
  await write(writer);
  return { path, sizeBytes: await writer.finish(), bodyBytes: writer.body.sizeBytes };
}

function frameOf(afterMs, ids, agesMs = undefined) {
  const columns = { positionsCm: new Int32Array(ids.length * 3), colors: new Uint8Array(ids.length * 4) };
  return { atMs: START_MS + afterMs, ids: Uint16Array.from(ids), agesMs, ...columns };
}

async function framesOf(path) {
  const frames = [];
  for await (const frame of readFrames(path, await indexOfRecording(path))) {
    frames.push({ ...frame, sampledAtS: [...frame.sampledAtS] });
  }
  return frames;
}

test("sample times come back to a millisecond, and exactly as before where there is no new sample", async () => {
  const news = fc.oneof(fc.constant("same"), fc.constant("absent"), fc.nat(3000), fc.nat(4e9));
  const steps = fc.array(
    fc.tuple(fc.integer({ min: 1, max: 700_000 }), fc.array(news, { minLength: 4, maxLength: 4 })),
  );
  const property = fc.asyncProperty(steps, async (later) => {
    let afterMs = 0;
    const sampledMs = [-20, -0.25, -3000.251, 0];
    const given = [[0, sampledMs.map(() => "same")], ...later].map(([stepUs, drones]) => {
      afterMs += stepUs / 1000;
      for (const [id, ageUs] of drones.entries()) if (typeof ageUs === "number") sampledMs[id] = afterMs - ageUs / 1000;
      const ids = [0, 1, 2, 3].filter((id) => drones[id] !== "absent");
      return { afterMs, ids, drones, sampledMs: [...sampledMs] };
    });
    const { path } = await written(async (writer) => {
      for (const { afterMs, ids, sampledMs } of given) {
        await writer.addFrame(
          frameOf(
            afterMs,
            ids,
            ids.map((id) => afterMs - sampledMs[id]),
          ),
        );
      }
    });
    const before = [];
    for (const [at, { sampledAtS }] of (await framesOf(path)).entries()) {
      for (const [row, id] of given[at].ids.entries()) {
        expect(Math.abs(sampledAtS[row] * 1000 - given[at].sampledMs[id])).toBeLessThan(1.01);
        if (at > 0 && given[at].drones[id] === "same") expect(sampledAtS[row]).toBe(before[id]);
        before[id] = sampledAtS[row];
      }
    }
  });
  await fc.assert(property, { numRuns: 40, seed: 1 });
});

test("times that drones share, or that have not changed, take a few bytes a frame", async () => {
  const ids = Array.from({ length: 5000 }, (_, id) => id);
  const sizeOf = async (agesAt) => {
    const { sizeBytes } = await written(async (writer) => {
      for (let afterMs = 0; afterMs < 1000; afterMs += 20)
        await writer.addFrame(frameOf(afterMs, ids, agesAt(afterMs)));
    });
    return sizeBytes;
  };
  const plainBytes = await sizeOf(() => undefined);
  expect(await sizeOf((afterMs) => ids.map(() => afterMs % 7))).toBeLessThan(plainBytes + 200);
  // The keyframe lists each drone's own.
  expect(await sizeOf((afterMs) => ids.map((id) => afterMs + ((id * id) % 61)))).toBeLessThan(plainBytes + 5000);
});

test("a frame has the latest roster, from the first frame on and across chunks", async () => {
  const { path } = await written(async (writer) => {
    writer.addMessage("roster", { armed: Uint8Array.of(0) });
    for (const afterMs of [0, 600, 1200, 1800, 2400]) {
      await writer.addFrame(frameOf(afterMs, [1]));
      if (afterMs === 1800) writer.addMessage("roster", { armed: Uint8Array.of(1) });
    }
  });
  const rosters = (await framesOf(path)).map(({ roster }) => roster);
  expect(rosters.map(({ armed }) => armed[0])).toEqual([0, 0, 0, 1, 1]);
  expect(new Set(rosters).size).toBe(2);
});

test("a recording is cut short if it has no ending, was recovered, or ends in a gap", async () => {
  const omissionsOf = async (path) => (await indexOfRecording(path)).contents.omissions;
  const gap = { cause: GapCause.DISK_TOO_SLOW, frames: 2 } as const;
  const whole = await written(async (writer) => {
    await writer.addFrame(frameOf(0, [1]));
    writer.markGap(gap);
    await writer.addFrame(frameOf(100, [1]));
  });
  expect(await omissionsOf(whole.path)).toEqual([]);
  await writeFile(whole.path, (await readFile(whole.path)).subarray(0, whole.bodyBytes));
  expect(await omissionsOf(whole.path)).toEqual([CUT_SHORT]);
  await recoverRecording(whole.path);
  expect(await omissionsOf(whole.path)).toEqual([CUT_SHORT]);

  const dropped = await written(async (writer) => {
    await writer.addFrame(frameOf(0, [1]));
    writer.markGap(gap);
  });
  expect(await omissionsOf(dropped.path)).toEqual([CUT_SHORT]);
});

test.each([
  ["fenceBreached", ["alarmedUnderOtherLimits"]],
  ["dronesMissing", []],
])("a file without limits, in which %s stood, has the omissions %j", async (code, expected) => {
  const { path } = await written(async (writer) => {
    await writer.addFrame(frameOf(0, [1]));
    writer.addMessage("status", { problems: [{ code }] });
    await writer.addFrame(frameOf(100, [1]));
  });
  expect((await indexOfRecording(path)).contents.omissions.map((omission) => omission.code)).toEqual(expected);
});
