import { rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { seededRandom } from "#engines/demo/bench-show.ts";
import { writeFlight } from "#kit/flights.ts";
import { scratchFolder } from "#kit/stage.ts";
import { checkRecording } from "./check-recording.ts";

const DURATION_S = 16;
const RUNS = 12;
const folder = await scratchFolder();
afterAll(() => rm(folder, { recursive: true }));

/** Each takes the reports of one drone, as `{ sentS, arrivesS, place }`, and spoils those between two times. */
const FAULTS = {
  dropped: (reports, isHit) => reports.filter((report) => !isHit(report)),
  thinned: (reports, isHit, { random }) => reports.filter((report) => !isHit(report) || random() < 0.3),
  stalled: (reports, isHit, { toS }) =>
    reports.map((report) => (isHit(report) ? { ...report, arrivesS: toS - (toS - report.sentS) / 50 } : report)),
  delayed: (reports, isHit, { random }) =>
    reports.map((report) => (isHit(report) ? { ...report, arrivesS: report.arrivesS + random() * 0.4 } : report)),
  repeated: (reports, isHit) => [
    ...reports,
    ...reports.filter(isHit).map((report) => ({ ...report, arrivesS: report.arrivesS + 0.35 })),
  ],
  frozen: (reports, isHit) =>
    reports.map((report) => (isHit(report) ? { ...report, place: reports.find(isHit).place } : report)),
};

function reportsOf(path, rateHz, random, jitterS) {
  const phaseS = random() / rateHz;
  return Array.from({ length: (DURATION_S + 1) * rateHz }, (_, index) => {
    const sentS = index / rateHz + phaseS - 1;
    return { sentS, arrivesS: sentS + random() * jitterS, place: path(sentS) };
  });
}

/** As the stage records them: each frame has the latest report to arrive, dated by its arrival. */
async function checkHeard(name, links) {
  const queues = links.map((reports) => reports.toSorted((a, b) => a.arrivesS - b.arrivesS));
  const swarmAt = (timeS) =>
    queues.map((queue) => {
      const latest = queue.findLast(({ arrivesS }) => arrivesS <= timeS);
      return latest && [...latest.place, latest.arrivesS];
    });
  const path = join(folder, `${name}.mcap`);
  await writeFlight(path, DURATION_S, swarmAt);
  return checkRecording(path);
}

/** A legal flight through a place at a time: straight, with a weave across its way. */
function flightThrough([north, east, up], atS, random, speedMps) {
  const [bearing, weaveM, turn, phase] = [random() * 6.3, random() * 3, 0.4 + random() * 0.5, random() * 6.3];
  return (timeS) => {
    const along = speedMps * (timeS - atS);
    const across = speedMps && weaveM * (Math.sin(turn * (timeS - atS) + phase) - Math.sin(phase));
    const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
    return [north + along * cos - across * sin, east + along * sin + across * cos, up];
  };
}

const pick = (random, values) => values[Math.floor(random() * values.length)];

test.each(Object.keys(FAULTS))(
  "paths that come too close never pass, with reports %s",
  async (fault) => {
    for (let seed = 1; seed <= RUNS; seed++) {
      const random = seededRandom(seed * 7919);
      const [atS, upM, missM, side] = [
        2 + random() * 12,
        pick(random, [20, 1, 0, -20]),
        random() * 2.7,
        random() * 6.3,
      ];
      const paths = [
        flightThrough([0, 0, upM], atS, random, 1 + random() * 7),
        flightThrough([missM * Math.cos(side), missM * Math.sin(side), upM], atS, random, pick(random, [0, 2, 8])),
      ];
      const rateHz = pick(random, [2, 4, 10]);
      const hit = pick(random, [[0], [1], [0, 1]]);
      const links = paths.map((path, id) => {
        const reports = reportsOf(path, rateHz, random, 0.03);
        const [fromS, endS] = [atS - random() ** 2 * 6, atS + random() ** 2 * 6];
        // A gentle stop that lasts to the end of the file is a hover, for all that anyone can tell.
        const toS = fault === "frozen" ? Math.min(endS, DURATION_S - 1) : endS;
        const isHit = ({ sentS }) => sentS >= fromS && sentS <= toS;
        return hit.includes(id) ? FAULTS[fault](reports, isHit, { random, toS }) : reports;
      });
      expect.soft((await checkHeard(`${fault}-${seed}`, links)).verdict, `seed ${seed}`).not.toBe("passed");
    }
  },
  120_000,
);

test.each([4, 10])(
  "a legal show passes over a jittery link at %i Hz that loses one packet in twenty",
  async (rateHz) => {
    for (let seed = 1; seed <= RUNS / 4; seed++) {
      const random = seededRandom(seed * 104_729);
      const formation = flightThrough([0, 0, 20], 0, random, random() * 8);
      const links = Array.from({ length: 16 }, (_, id) => {
        const offsetM = [(id % 4) * 4, Math.floor(id / 4) * 4, 0];
        const path = (timeS) => formation(timeS).map((metres, axis) => metres + offsetM[axis]);
        return reportsOf(path, rateHz, random, 0.06).filter(() => random() >= 0.05);
      });
      const { findings, unchecked } = await checkHeard(`legal-${rateHz}-${seed}`, links);
      expect.soft([...findings, ...unchecked], `seed ${seed}`).toEqual([]);
    }
  },
  120_000,
);
