import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ApiError } from "#client/index.ts";
import { isStale } from "#contract/stream/frame.ts";
import { NODE_UNPACKING } from "#formats/recording/compression.ts";
import { indexAt } from "#formats/recording/read-index.ts";
import { outlineOfIndex } from "#formats/recording/review/flight-outline.ts";
import { useFolder } from "#kit/fixtures.ts";
import { writeFlight } from "#kit/flights.ts";
import { beginFlight } from "#kit/recorded-flights.ts";
import { ReviewClock } from "./review-clock.ts";
import { ReviewDecoder } from "./review-decoder.ts";

const RELEASED = "test/fixtures/data-1/sequencer/recordings/0423e189-0149-4635-9129-3499b334beec.mcap";
const path = join(await useFolder(), "flight.mcap");
await writeFlight(path, 10, (timeS) => [[timeS, 0, 5]], { rateHz: 10, gapS: [3, 8] });

async function review(file) {
  const [index, bytes] = [await indexAt(file), new Uint8Array(await readFile(file))];
  const server = { edition: "1", requests: 0, isDown: false };
  const api = {
    async getOutline({ query }) {
      const known = query.edition === server.edition ? query : { chunks: 0, attachments: 0 };
      return { edition: server.edition, isGrowing: false, periods: [], plan: null, ...outlineOfIndex(index, known) };
    },
    async getRanges({ query }) {
      server.requests++;
      if (server.isDown) throw new TypeError("Failed to fetch");
      if (query.edition !== server.edition) throw new ApiError({ status: 409, code: "recordingReplaced" });
      const ranges = query.ranges.split(",").map((range) => range.split(":").map(Number));
      return new Response(Buffer.concat(ranges.map(([offset, length]) => bytes.subarray(offset, offset + length))));
    },
  };
  const decoder = new ReviewDecoder(api, "id", NODE_UNPACKING);
  let buffers = { frame: [], plan: [] };
  const show = async (timeS) => {
    const drawing = { isCut: true, watchedIds: [], smoothing: 0, hideAfterMs: 9000, showLost: true, pageMs: 0 };
    const given = buffers;
    buffers = { frame: [], plan: [] };
    const moment = await decoder.show({ ...drawing, timeS, buffers: given });
    buffers = { frame: [moment.transfers.frame.buffer], plan: [moment.transfers.plan.buffer] };
    return moment;
  };
  return { decoder, server, show, index };
}

test("a moment costs one request, and none when it is shown again", async () => {
  const { decoder, server, show } = await review(path);
  for (const timeS of [9.5, 1.5, 9.5]) await show(timeS);
  expect(server.requests).toBe(2);
  expect((await decoder.drone(0)).positionCm).toEqual({ x: 950, y: 0, z: 500 });
  expect([await decoder.frameBeside(8, -1), await decoder.frameBeside(3, 1)]).toEqual([3, 8]);
});

test("a gap is stale, and has no health", async () => {
  const { decoder, show } = await review(path);
  expect((await decoder.refresh()).gaps).toEqual([{ fromS: 3, toS: 8 }]);
  const { transfers, fleet } = await show(6);
  expect(isStale(transfers.frame.frame.feeds[0], 6000)).toBe(true);
  expect(fleet.health).toBeUndefined();
  expect((await decoder.drone(0)).positionAgeMs).toBe(3000);
});

test("it goes on after an outage, and after its file has been replaced", async () => {
  const { decoder, server, show } = await review(path);
  await show(0);
  server.isDown = true;
  await expect(show(2.5)).rejects.toThrow("Failed to fetch");
  Object.assign(server, { isDown: false, edition: "2" });
  await show(2.5);
  expect((await decoder.drone(0)).positionCm.x).toBe(250);
});

test("a released recording has no ages and no health", async () => {
  const { decoder, show, index } = await review(RELEASED);
  expect((await show(0)).fleet.health).toBeUndefined();
  expect(await decoder.drone(index.contents.ids[0])).toMatchObject({ positionAgeMs: null, health: null, gps: null });
});

test("the drones of an alarm are marked for as long as it stood", async () => {
  const file = `${path}.alarms`;
  const { writer, flyTo } = await beginFlight(file, { drones: 4, rateHz: 5, placeM: (id) => [id, 0, 5] });
  const close = { code: "dronesTooClose", droneIds: [2, 3] };
  const others = [
    { code: "dronesTooHigh", droneIds: [1, 2] },
    { code: "gpsLost", droneIds: [4] },
  ];
  for (const [untilS, problems] of [
    [1, [close, ...others]],
    [3, []],
  ]) {
    await flyTo(untilS);
    writer.addMessage("status", { problems });
  }
  await flyTo(5);
  await writer.finish();
  const { show } = await review(file);
  const markedAt = async (timeS) => [...(await show(timeS)).offenderIds];
  expect([await markedAt(0.5), await markedAt(2), await markedAt(4)]).toEqual([[], [1, 2, 3], []]);
});

test("the clock waits at the end of a growing recording, and then skips nothing", () => {
  let nowMs = 0;
  const clock = new ReviewClock(() => nowMs);
  clock.setDuration(4, true);
  clock.setRate(2);
  clock.play();
  nowMs = 9000;
  expect(clock.timeS()).toBe(4);
  clock.setDuration(30, true);
  nowMs = 10_000;
  expect(clock.timeS()).toBe(6);
});
