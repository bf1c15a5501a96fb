import { describe, expect, test } from "vitest";
import { globalPosition, gpsRaw, heartbeat, localPosition, skybrushStatus } from "#kit/mavlink.ts";
import { rowsOf } from "#kit/telemetry.ts";
import { MavlinkReader } from "./reader.ts";

const M_PER_DEGREE = 111_320;
const STEP_MS = 200;
const placeOf = ([northM, eastM]) => ({
  latitude: 1 + northM / M_PER_DEGREE,
  longitude: 1 + eastM / M_PER_DEGREE,
  altitudeM: 20,
});
const KINDS = {
  global: (header, at) => globalPosition({ ...header, ...placeOf(at) }),
  raw: (header, at) => gpsRaw({ ...header, ...placeOf(at) }),
  local: (header, [northM, eastM]) => localPosition({ ...header, northM, eastM, downM: 0 }),
  compact: (header, at) => skybrushStatus({ ...header, rgb: [0, 0, 0], position: placeOf(at) }),
  untimed: (header, at) => globalPosition({ ...header, bootMs: 0, ...placeOf(at) }),
};
/** Northwards at 3 m/s, weaving. */
const weaving = (timeMs) => [(3 * timeMs) / 1000, 10 * Math.sin(timeMs / 4000)];

/** One link's messages. Each was sampled at `timeMs`, and arrives `lagMs` later. */
function link(kind, sender, { fromMs = 0, toMs, lagMs = 0, bootMs = 600_000, path = weaving, loses = () => false }) {
  const messages = [];
  for (let timeMs = fromMs; timeMs < toMs; timeMs += STEP_MS) {
    const header = { bootMs: bootMs + timeMs, sequence: Math.floor(timeMs / STEP_MS) & 255 };
    if (!loses(timeMs))
      messages.push({ frame: KINDS[kind](header, path(timeMs)), sender, timeMs, atMs: timeMs + lagMs });
  }
  return messages;
}

/** The messages whose position was taken, with the name that each was put down to. */
function taken(...links) {
  const reader = new MavlinkReader({ mavlinkVersion: "v2" });
  const messages = links.flat().sort((a, b) => a.atMs - b.atMs);
  return messages.flatMap((message) => {
    reader.read(message.frame, message.sender, { port: 0, idOffset: 0 }, message.atMs);
    return rowsOf(reader.takeBatch(Infinity)).positionSenders.map((writer) => ({ ...message, writer }));
  });
}

const timesOf = (messages) => messages.map(({ timeMs }) => timeMs);
const writersOf = (messages) => [...new Set(messages.map(({ writer }) => writer))];
const goesBack = (messages) => timesOf(messages).some((timeMs, i, all) => timeMs < all[i - 1]);

describe.each(Object.keys(KINDS))("%s positions", (kind) => {
  const isTimed = kind !== "compact" && kind !== "untimed";

  test.each([30, 700, 4100, 12_000, ...(isTimed ? [90_000] : [])])("copies %i ms late are all left out", (lagMs) => {
    for (const slow of ["slow", "quick"]) {
      const quick = link(kind, "quick", { toMs: lagMs + 20_000 });
      const result = taken(quick, link(kind, slow, { toMs: 20_000 + Math.min(lagMs, 12_000), lagMs }));
      // Over one socket, an untimed copy of the very latest cannot be told from a hover.
      expect([[...new Set(timesOf(result))], writersOf(result.slice(0, quick.length))]).toEqual([
        timesOf(quick),
        ["quick"],
      ]);
      expect(timesOf(result)).toEqual(timesOf(result).sort((a, b) => a - b));
    }
  });

  test("a slow link that samples at other moments pulls nothing back, and takes over when the quick one dies", () => {
    const slow = link(kind, "slow", { fromMs: 1070, toMs: 30_000, lagMs: 3000 });
    const result = taken(link(kind, "quick", { toMs: 20_000 }), slow);
    // Without a clock, a place within half a metre of the latest passes for it.
    expect(goesBack(result.filter(({ timeMs }) => isTimed || timeMs !== 19_670))).toBe(false);
    expect(timesOf(result).find((timeMs) => timeMs > 19_800)).toBeLessThan(20_300);
    expect(result.at(-1).timeMs).toBe(slow.at(-1).timeMs);
  });

  test("two links that each lose messages fill each other's gaps under one name", () => {
    const result = taken(
      link(kind, "a", { toMs: 5000, loses: (timeMs) => timeMs % 600 === 400 }),
      link(kind, "b", { toMs: 5000, lagMs: 20, loses: (timeMs) => timeMs % 600 === 200 }),
    );
    expect([goesBack(result), writersOf(result)]).toEqual([false, ["a"]]);
    expect(result.length).toBeGreaterThanOrEqual(24);
  });

  test.each([600_000, 600_050, 598_000, 5000, 2_000_000])(
    "a second aircraft, booted at %i, is another writer",
    (bootMs) => {
      for (const path of [weaving, () => [0, 0]]) {
        const beside = (timeMs) => [path(timeMs)[0], path(timeMs)[1] + 8];
        const result = taken(
          link(kind, "a", { toMs: 6000, path }),
          link(kind, "b", { toMs: 6000, lagMs: 100, bootMs, path: beside }),
        );
        expect(writersOf(result.filter(({ atMs }) => atMs > 4000)).sort()).toEqual(["a", "b"]);
      }
    },
  );

  test.each([
    ["where it last was", weaving(9800)],
    ["where it started", weaving(0)],
    ["elsewhere", [-50, 0]],
  ])("a reboot %s is followed within 1.5 s", (_, place) => {
    const rebooted = link(kind, "a", { fromMs: 10_000, toMs: 13_000, bootMs: -9000, path: () => place });
    const result = taken(link(kind, "a", { toMs: 10_000 }), rebooted);
    expect(timesOf(result).filter((timeMs) => timeMs >= 11_400)).toEqual(timesOf(rebooted).slice(7));
    expect(writersOf(result)).toEqual(["a"]);
  });
});

test("two aircraft with one id behind one router are two writers", () => {
  const second = link("global", "router", { toMs: 4000, lagMs: 100, bootMs: 9000, path: () => [-20, 0] });
  expect(writersOf(taken(link("global", "router", { toMs: 4000 }), second))).toEqual(["router", "router #2"]);
});

test("what a slow link still holds at a reboot does not bring the old place back", () => {
  const result = taken(
    link("global", "quick", { toMs: 10_000 }),
    link("global", "slow", { toMs: 10_000, lagMs: 5000 }),
    link("global", "quick", { fromMs: 10_000, toMs: 16_000, bootMs: -9000, path: () => [-50, 0] }),
  );
  expect([goesBack(result), result.at(-1).timeMs, writersOf(result)]).toEqual([false, 15_800, ["quick"]]);
});

test("a log that is sent a second time is followed", () => {
  const again = link("global", "b", { toMs: 5000, lagMs: 12_000 });
  expect(taken(link("global", "a", { toMs: 5000 }), again).filter(({ sender }) => sender === "b")).toHaveLength(20);
});

test("a repeat is no sample, unless its sender has no clock", () => {
  const repeats = (bootMs, senderOf = () => "a") =>
    [0, 1, 2].map((n) => ({ frame: KINDS.global({ bootMs }, [0, 0]), sender: senderOf(n), atMs: n * 500 }));
  expect([repeats(7000), repeats(0), repeats(0, String)].map((messages) => taken(messages).length)).toEqual([1, 3, 3]);
});

test("a slow link's heartbeat does not disarm an aircraft that the quick one calls armed", () => {
  const reader = new MavlinkReader({ mavlinkVersion: "v2" });
  const read = (sender, frame) => reader.read(frame, sender, { port: 0, idOffset: 0 }, 0);
  read("quick", KINDS.global({ bootMs: 9000 }, [0, 0]));
  read("slow", KINDS.global({ bootMs: 5000 }, [0, 0]));
  read("quick", heartbeat());
  read("slow", heartbeat({ armed: false }));
  expect(rowsOf(reader.takeBatch(Infinity)).armed).toEqual([[1, 1]]);
});
