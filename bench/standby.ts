import { setTimeout as delay } from "node:timers/promises";
import { OWNER_NAMES } from "#contract/limits/service-defaults.ts";
import { FAULTS, type FaultName } from "#kit/machines/faults.ts";
import { otherThan, type Side } from "#kit/machines/machines.ts";
import { DRONES, FRAME_S, type Lead } from "#kit/machines/performance.ts";
import { startVenue, type Venue } from "#kit/machines/venue.ts";
import { atMost, type Benchmark, type Figure, noted, percentile, spread } from "./report.ts";

const SETTLE_MS = 3000;
const ROUNDS = 5;
const ROUND_MS = 10_000;
const TAKE_OVERS: Array<{ fault: FaultName; side: Side; withinS: number }> = [
  { fault: "killed", side: "north", withinS: 3 },
  { fault: "lost", side: "south", withinS: 10 },
  { fault: "cut off", side: "north", withinS: 10 },
  { fault: "paused", side: "south", withinS: 10 },
];

/** In turns, so that both meet the same noise. The three NATS nodes and both ingests run throughout. */
async function latency({ machines, show }: Venue): Promise<Figure[]> {
  const p99Ms = async (): Promise<number> => {
    await delay(SETTLE_MS);
    return percentile(await show.latenciesMs("north", delay(ROUND_MS)), 99);
  };
  const [withMs, withoutMs]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    withMs.push(await p99Ms());
    await machines.kill("south", OWNER_NAMES);
    withoutMs.push(await p99Ms());
    machines.start("south", OWNER_NAMES);
    await machines.untilWhole();
  }
  return [
    spread(withoutMs, (ms) => noted("p99 without standbys", ms, " ms", 1)),
    spread(withMs, (ms) => noted("p99 with standbys", ms, " ms", 1)),
    atMost("with, to without", percentile(withMs, 50) / percentile(withoutMs, 50), 1.2, "×"),
  ];
}

async function takeOvers({ machines, show }: Venue): Promise<Figure[]> {
  const middleMs = ({ leastS, mostS }: Lead): number => 500 * (leastS + mostS);
  const figures: Figure[] = [];
  for (const { fault, side, withinS } of TAKE_OVERS) {
    await machines.gatherOn(side);
    await delay(SETTLE_MS);
    const survivor = otherThan(side);
    const before = await show.lead(survivor);
    const startMs = performance.now();
    const sinceS = (): number => (performance.now() - startMs) / 1000;
    const end = await FAULTS[fault](machines, side, OWNER_NAMES);
    const [liveS, activeS] = await Promise.all([
      show.untilLive(survivor).then(sinceS),
      machines.untilActive(survivor, OWNER_NAMES).then(sinceS),
    ]);
    const stepMs = Math.abs(middleMs(await show.lead(survivor)) - middleMs(before));
    const endedS = sinceS();
    end();
    await machines.untilWhole();
    figures.push(
      atMost(`${fault}: live again after`, liveS, withinS, " s"),
      noted(`${fault}: all four active after`, activeS, " s"),
      atMost(`${fault}: the show clock's step`, stepMs, Math.floor(1000 * FRAME_S), " ms", 1),
      noted(`${fault}: ready standbys, after its return`, sinceS() - endedS, " s"),
    );
  }
  await show.untilRecorded();
  return [...figures, atMost("flights recorded", 1 + (await show.otherRecordings()).length, 1, "", 0)];
}

export const standbys: Benchmark = async function* () {
  const under = `on three machines, under ${DRONES} drones at 30 Hz, playing and recording`;
  const venue = await startVenue();
  try {
    yield { title: `From sender to station ${under}`, figures: await latency(venue) };
    yield { title: `Take-overs ${under}`, figures: await takeOvers(venue) };
  } finally {
    await venue.stop();
  }
};
