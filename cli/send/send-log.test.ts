import { expect, test } from "vitest";
import { globalPosition, heartbeat, tlogRecord } from "#kit/mavlink.ts";
import { sendLog } from "./send-log.ts";

/** Replays a log with these timestamps on a clock of its own, and says when each frame left. */
async function replay(timesS, options = {}, onSleep = () => {}) {
  const log = timesS.map((timeS, sequence) => tlogRecord(timeS * 1e6, heartbeat({ sequence })));
  let nowMs = 0;
  const sleep = async (durationMs) => {
    nowMs += durationMs;
    onSleep();
  };
  const sentAtMs = [];
  const link = { send: async () => void sentAtMs.push(Math.round(nowMs)) };
  return { sentAtMs, ...(await sendLog(log, link, { ...options, clock: { nowMs: () => nowMs, sleep } })) };
}

test.each([
  ["at its own pace", [50, 50.5, 53], {}, [0, 500, 3000]],
  ["faster", [50, 50.5, 53], { speed: 10 }, [0, 50, 300]],
  ["from --start, for --duration", [0, 1, 2, 4, 6, 8], { startS: 2, durationS: 2, speed: 2 }, [0, 1000, 2000]],
  ["with equal and disordered times", [5, 5, 6, 5.5, 7], {}, [0, 0, 1000, 1000, 2000]],
])("a log is sent %s", async (_, timesS, options, sentAtMs) => {
  expect(await replay(timesS, options)).toMatchObject({ sentAtMs, messagesSent: sentAtMs.length, clockJumps: 0 });
});

test("jumps of the log's clock are not waited for, and the pace holds after them", async () => {
  const totals = await replay([1000, 1001, 1.8e13, 1002, 1003, 0, 1]);
  expect(totals).toMatchObject({ sentAtMs: [0, 1000, 1000, 1000, 2000, 2000, 3000], clockJumps: 3 });
});

test.each([
  ["is waited for if the aircraft's clock went on through it", 81_000, 80_000],
  ["is a jump if it did not", 2000, 1000],
])("a long silence %s", async (_, bootMs, lastAtMs) => {
  const position = (timeS, atBootMs) =>
    tlogRecord(timeS * 1e6, globalPosition({ bootMs: atBootMs, latitude: 1, longitude: 1, altitudeM: 0 }));
  const log = [position(0, 1000), tlogRecord(79e6, heartbeat()), position(80, bootMs)];
  let nowMs = 0;
  const sleep = async (durationMs) => {
    nowMs += durationMs;
  };
  const clock = { nowMs: () => nowMs, sleep };
  const { messagesSent } = await sendLog(log, { send: async () => {} }, { clock });
  expect([messagesSent, nowMs]).toEqual([3, lastAtMs]);
});

test("nothing is sent after the signal", async () => {
  const stopping = new AbortController();
  expect((await replay([0, 1, 2], { signal: stopping.signal }, () => stopping.abort())).messagesSent).toBe(1);
});
