import { expect, test } from "vitest";
import { sendShow } from "./send-show.ts";

/** Runs a two-second show on a clock that only sleeping and `workMs` move. */
async function run(options, { oversleepMs = 0, workMs = (_frame) => 0, log = [] } = {}) {
  let now = 5000;
  const frames = [];
  const clock = {
    nowMs: () => now,
    sleep: async (durationMs) => {
      now += durationMs + oversleepMs;
    },
  };
  const show = {
    ids: Uint16Array.from({ length: 100 }, (_, id) => id),
    durationS: 2,
    sample(timeS) {
      frames.push({ timeS, atMs: now - 5000 });
      now += workMs(frames.length - 1);
    },
  };
  const link = {
    send: async (datagrams) => {
      log.push(...datagrams.map((datagram) => (datagram[5] === 0x40 ? "sync" : "state")));
    },
  };
  const totals = await sendShow(show, link, { ...options, clock });
  return { frames, totals, log };
}

test("late timers do not add up", async () => {
  const { frames, totals } = await run({ rateHz: 10, durationS: 100 }, { oversleepMs: 7, workMs: () => 20 });
  expect(totals).toEqual({ framesSent: 1000, framesSkipped: 0 });
  expect(frames.at(-1).atMs).toBe(99_907);
});

test("the show is sampled at exact frame times from its start, and loops", async () => {
  const { frames } = await run({ rateHz: 4, startS: 1.5, durationS: 1 }, { oversleepMs: 30 });
  expect(frames.map(({ timeS }) => timeS)).toEqual([1.5, 1.75, 0, 0.25]);
});

test("after a stall it skips to the present and sends no burst", async () => {
  const { frames, totals } = await run({ rateHz: 10, durationS: 1 }, { workMs: (frame) => (frame === 1 ? 590 : 0) });
  expect(frames.map(({ atMs }) => atMs)).toEqual([0, 100, 690, 800, 900]);
  expect(frames.map(({ timeS }) => timeS)).toEqual([0, 0.1, 0.7, 0.8, 0.9]);
  expect(totals).toEqual({ framesSent: 5, framesSkipped: 5 });
});

test.each([
  [true, ["state", "state", "sync", "state", "state", "sync"]],
  [false, ["state", "state", "state", "state"]],
])("with sync %s, a Sync closes each frame or not", async (sync, expected) => {
  const log = [];
  await run({ rateHz: 10, durationS: 0.2, sync }, { log });
  expect(log).toEqual(expected);
});

test("an abort finishes the frame in hand and cuts the wait for the next short", async () => {
  const stopping = new AbortController();
  const show = { ids: Uint16Array.of(0), durationS: 1, sample() {} };
  const totals = await sendShow(
    show,
    { send: async () => void setImmediate(() => stopping.abort()) },
    { rateHz: 0.001, signal: stopping.signal },
  );
  expect(totals).toEqual({ framesSent: 1, framesSkipped: 0 });
});
