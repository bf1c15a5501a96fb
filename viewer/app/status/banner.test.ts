import { expect, test } from "vitest";
import type { Mode } from "#contract/stream/frame.ts";
import { bannerFor, forKiosk } from "./banner.ts";

const live = { mode: "live", sampledAtMs: 1000, intervalMs: 100 } as const;
const playback = { mode: "playback", sampledAtMs: 3000, intervalMs: 100 } as const;
const usual = { feeds: [live], nowMs: 1100, connected: true, syncing: true, playsSimulated: false };

test.each([
  ["fresh data is named", {}, { fresh: ["live"] }],
  ["an unknown mode is not live", { feeds: [{ ...live, mode: "unknown" }] }, { fresh: ["unknown"] }],
  ["a mix names both", { feeds: [live, playback] }, { fresh: ["live", "playback"] }],
  [
    "a replayed rehearsal is simulated",
    { feeds: [playback], playsSimulated: true },
    { fresh: ["playback", "simulated"] },
  ],
  ["a rehearsal that is only loaded leaves live data live", { playsSimulated: true }, { fresh: ["live"] }],
  ["data a second overdue is stale", { nowMs: 2100 }, { fresh: [], state: "stale", ageMs: 1100 }],
  [
    "a fresh feed does not hide a stale one",
    { feeds: [live, playback], nowMs: 3000 },
    { fresh: ["playback"], state: "stale", ageMs: 2000 },
  ],
  ["a dropped connection is stale at once", { connected: false }, { fresh: [], state: "stale", ageMs: 100 }],
  ["stopped sync is never live", { syncing: false }, { fresh: [], state: "stopped", ageMs: 100 }],
  ["with no data it waits", { feeds: [] }, { fresh: [], state: "waiting" }],
  ["with no data and no connection it is offline", { feeds: [], connected: false }, { fresh: [], state: "offline" }],
])("%s", (_, change, banner) => {
  expect(bannerFor({ ...usual, ...change })).toEqual(banner);
});

test.each([
  ["live", 1100, { fresh: [] }],
  ["playback", 1100, { fresh: [] }],
  ["demo", 1100, { fresh: ["demo"] }],
  ["simulated", 9000, { fresh: ["simulated"], state: "stale", ageMs: 8000 }],
] as const)("a kiosk labels %s data only if it is not real or a show", (mode, nowMs, banner) => {
  const feeds = [{ ...live, mode }];
  expect(forKiosk(bannerFor({ ...usual, feeds, nowMs }), feeds, [])).toEqual(banner);
});

test("a kiosk labels a replayed rehearsal, also once that picture is only kept, and no later one", () => {
  const labels = (change: object, earlier: Mode[]) =>
    forKiosk(bannerFor({ ...usual, feeds: [playback], ...change }), [playback], earlier).fresh;
  expect(labels({ playsSimulated: true }, [])).toEqual(["simulated"]);
  expect(labels({ connected: false }, ["simulated"])).toEqual(["simulated"]);
  expect(labels({}, ["simulated"])).toEqual([]);
});
