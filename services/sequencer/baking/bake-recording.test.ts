import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { seededRandom } from "#engines/demo/bench-show.ts";
import { checkRecording } from "#engines/safety/recording/check-recording.ts";
import { durationSOf } from "#formats/recording/format.ts";
import { indexOfRecording } from "#formats/recording/read-frames.ts";
import { check } from "#kit/curve-checks.ts";
import { writeFlight } from "#kit/flights.ts";
import { scratchFolder } from "#kit/stage.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { bakeRecording } from "./bake-recording.ts";
import { withoutJitter } from "./dejitter.ts";
import { spanning } from "./path.ts";
import { recordedPaths } from "./recorded-paths.ts";
import { withinLimits } from "./within-limits.ts";

const DURATION_S = 12;
const USUAL = { toleranceCm: 5, toleranceDeg: 1, toleranceColor: 2 };
const folder = await scratchFolder();
afterAll(() => rm(folder, { recursive: true }));

const FLIGHTS = {
  straight: (timeS) => [5 * timeS, 0, 20],
  "at the limits": (timeS) => [6 * timeS, 8 * timeS, 20 + 2 * timeS],
  circling: (timeS) => [12 * Math.cos(timeS / 2), 12 * Math.sin(timeS / 2), 20],
  "taking off": (timeS) => [0, 0, 1.9 * Math.min(Math.max(timeS - 3, 0), 6)],
  swinging: (timeS) => [3.5 * Math.sin(timeS), 0, 20 + Math.sin(timeS)],
};
/** When a report arrives; never, if that is NaN. */
const LINKS = {
  even: { rateHz: 30, arrival: (sentS) => sentS },
  jittery: { rateHz: 30, arrival: (sentS, random) => sentS + random() * 0.03 },
  lossy: { rateHz: 10, arrival: (sentS, random) => (random() < 0.05 ? Number.NaN : sentS + random() * 0.08) },
  bunched: { rateHz: 30, arrival: (sentS) => Math.ceil(sentS * 8) / 8 + (sentS - Math.ceil(sentS * 8) / 8) / 30 },
  stalling: { rateHz: 10, arrival: (sentS) => (sentS > 5 && sentS < 5.6 ? 5.6 - (5.6 - sentS) / 20 : sentS) },
  slow: { rateHz: 2, arrival: (sentS, random) => sentS + random() * 0.1 },
  slowest: { rateHz: 1, arrival: (sentS, random) => sentS + random() * 0.02 },
  repeating: { rateHz: 2, arrival: (sentS) => sentS, isRepeated: true },
  noisy: { rateHz: 30, arrival: (sentS) => sentS, noiseM: 0.06 },
};

/** Three drones fly side by side. Each frame has the latest report to arrive, dated by its arrival. */
async function recordAndBake(flight, { rateHz, arrival, isRepeated, noiseM = 0 }, tolerances = USUAL) {
  const random = seededRandom(7919);
  const queues = [0, 1, 2].map((id) => {
    const phaseS = random() / rateHz;
    return Array.from({ length: (DURATION_S + 2) * rateHz }, (_, index) => {
      const sentS = index / rateHz + phaseS - 2;
      const place = flight(sentS).map((metres, axis) => metres + (axis === 1 ? id * 12 : 0) + random() * noiseM);
      return { arrivesS: arrival(sentS, random), place };
    });
  });
  const swarmAt = (timeS) =>
    queues.map((queue) => {
      const { place, arrivesS } = queue.findLast((report) => report.arrivesS <= timeS);
      return isRepeated ? place : [...place, arrivesS];
    });
  const path = join(folder, `${randomUUID()}.mcap`);
  await writeFlight(path, DURATION_S, swarmAt, { rateHz: 60 });
  const { ids, pack, omissions, warnings } = await bakeRecording(path, tolerances);
  const sections = Array.from(ids, (droneId, index) => ({ droneId, isRecording: false, pack, index }));
  const show = { name: "", cues: [], tracks: [{ name: "", sections }] };
  return { path, show, warnings, baked: check(show, {}, { omissions }) };
}

/** But for the last second, in which a slow drone has not reported again. */
function worstErrorCm(show, flight) {
  const player = new CurvePlayer(show);
  const errorsCm = Array.from({ length: (DURATION_S - 1) * 10 }, (_, step) => {
    const { positionsCm } = player.sample(step / 10);
    return Math.hypot(...flight(step / 10).map((metres, axis) => metres * 100 - positionsCm[axis]));
  });
  return Math.max(...errorsCm);
}

test.each(Object.keys(LINKS))(
  "the bake of a legal flight over a link that is %s passes",
  async (link) => {
    for (const [name, flight] of Object.entries(FLIGHTS)) {
      // Their recordings fail too.
      if (name === "at the limits" && (link === "slow" || link === "noisy")) continue;
      const { show, baked, warnings } = await recordAndBake(flight, LINKS[link]);
      expect.soft([...baked.findings, ...baked.unchecked, ...warnings], name).toEqual([]);
      expect.soft(worstErrorCm(show, flight), name).toBeLessThan(link === "even" ? 7 : 70);
    }
  },
  60_000,
);

test.each(["jittery", "lossy", "bunched", "stalling", "slow"])("a %s link leaves the true speed", async (link) => {
  const { baked } = await recordAndBake(FLIGHTS.straight, LINKS[link]);
  expect(baked.verdict).toBe("passed");
  expect(baked.extremes.speed.value).toBeLessThan(5.6);
});

test.each(["jittery", "lossy", "noisy"])(
  "over a %s link, a bake is within its tolerance of every corrected sample",
  async (link) => {
    for (const toleranceCm of [1, 25]) {
      const { path, show } = await recordAndBake(FLIGHTS.swinging, LINKS[link], { ...USUAL, toleranceCm });
      const file = { path, index: await indexOfRecording(path), silences: [] };
      await checkRecording(path, { onSilences: (silences) => Object.assign(file, { silences }) });
      const { value } = await recordedPaths(file, [0], () => {}).next();
      const even = spanning(withoutJitter(value[1]), durationSOf(file.index));
      const { timesS, positionsCm } = withinLimits(even, DEFAULT_LIMITS, true);
      const player = new CurvePlayer(show);
      const errorsCm = timesS.map((timeS, at) => {
        const baked = player.sample(timeS).positionsCm;
        return Math.hypot(...[0, 1, 2].map((axis) => baked[axis] - positionsCm[at * 3 + axis]));
      });
      expect(errorsCm.length).toBeGreaterThan(50);
      expect.soft(Math.max(...errorsCm)).toBeLessThan(toleranceCm + 0.01);
    }
  },
);

test.each(["straight", "circling", "swinging"])(
  "over a jittery link, the bake of a %s flight is within its tolerance of the true one, the mean delay later",
  async (name) => {
    const { show } = await recordAndBake(FLIGHTS[name], LINKS.jittery);
    expect(worstErrorCm(show, (timeS) => FLIGHTS[name](timeS - 0.015))).toBeLessThan(USUAL.toleranceCm);
  },
);

test("a flight that is too fast stays so, and one wild position is not smoothed into a pass", async () => {
  const fast = await recordAndBake((timeS) => [11 * timeS, 0, 20], LINKS.jittery);
  expect(fast.baked.findings.map(({ kind }) => kind)).toContain("speed");
  const wild = (timeS) => [0, 0, timeS > 5 && timeS < 5.1 ? 24 : 20];
  expect((await recordAndBake(wild, LINKS.jittery)).baked.verdict).toBe("failed");
  const { baked } = await recordAndBake(wild, LINKS.jittery, { ...USUAL, toleranceCm: 1000 });
  expect(baked.unchecked.map(({ code }) => code)).toEqual(["bakeHidesFinding"]);
});

test.each([
  ["hovering", () => [0, 0, 20]],
  ["flying", FLIGHTS.straight],
])("a drone that is not heard while %s leaves an omission", async (_, flight) => {
  const arrival = (sentS) => (sentS > 4 && sentS < 8 ? Number.NaN : sentS);
  const { baked } = await recordAndBake(flight, { rateHz: 10, arrival });
  expect(baked).toMatchObject({ verdict: "incomplete", unchecked: [{ code: "bakedUnheard", params: { ids: "0-2" } }] });
});

test("old positions that come first after a hang are no dash", async () => {
  const arrival = (sentS) => (sentS < 4 || sentS > 7.15 ? sentS : Math.min(7 + (sentS - 4) / 3, 7.15));
  const { baked } = await recordAndBake(FLIGHTS.straight, { rateHz: 30, arrival });
  expect(baked).toMatchObject({ verdict: "incomplete", findings: [] });
});
