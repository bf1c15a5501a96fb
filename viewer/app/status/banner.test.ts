import { expect, test } from "vitest";
import { bannerFor } from "./banner.ts";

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
