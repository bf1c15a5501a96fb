import { MAX_DRONES } from "#core/drones/columns.ts";
import { atMost, type Benchmark, type Figure, noted, type Section, spread } from "../report.ts";
import { delivery, latencies, type OurRun, p99Against, type Race, ROUNDS, race, runOurs } from "./race.ts";
import { type Load, WARM_UP_S } from "./run.ts";

const SECONDS = 10;
const MOST_BYTES_PER_DRONE = 2.5;

function titleOf({ drones, stations }: Load): string {
  return `${drones.toLocaleString("en")} drones, ${stations} stations`;
}

function raceSection(load: Load, runs: Race, leastPercent: number, verdicts: Figure[]): Section {
  const ours = [...runs.embedded, ...runs.nats];
  const theirShares = runs.foxglove.map((run) => run.deliveredPercent);
  return {
    title: `${titleOf(load)}: median (least–greatest) of ${ROUNDS} interleaved rounds`,
    figures: [
      ...delivery(ours, leastPercent),
      spread(theirShares, (percent) => noted("Foxglove: frames delivered", percent, "%", 1)),
      ...latencies(runs),
      ...verdicts,
      atMost("bytes a drone a frame", Math.max(...ours.map((run) => run.bytesPerDroneFrame)), MOST_BYTES_PER_DRONE),
      noted("bare relay: bytes a drone a frame", runs.relay[0].bytesPerDroneFrame),
    ],
  };
}

export const manyStations: Benchmark = async function* () {
  const load = { drones: 10_000, stations: 50, seconds: SECONDS };
  const runs = await race(load, { onNats: true });
  yield raceSection(load, runs, 99, [
    p99Against(runs, "embedded", "foxglove", 1),
    p99Against(runs, "nats", "foxglove", 1.5),
    p99Against(runs, "nats", "relay", 2),
  ]);
};

export const mostStations: Benchmark = async function* () {
  const load = { drones: 10_000, stations: 200, seconds: SECONDS };
  const runs = await race(load);
  yield raceSection(load, runs, 99, [p99Against(runs, "embedded", "foxglove", 0.75)]);
};

export const largestSwarm: Benchmark = async function* () {
  const load = { drones: MAX_DRONES, stations: 16, seconds: SECONDS };
  const runs = await race(load);
  yield raceSection(load, runs, 97, [p99Against(runs, "embedded", "foxglove", 2)]);
};

export const largestOnNats: Benchmark = async function* () {
  const load = { drones: MAX_DRONES, stations: 4, seconds: 30 };
  const run = await runOurs("nats", load, 300);
  yield {
    title: `${titleOf(load)}, on NATS`,
    figures: [
      ...delivery([run], 97),
      ...latencies({ nats: [run] }),
      atMost("bytes a drone a frame", run.bytesPerDroneFrame, MOST_BYTES_PER_DRONE),
      ...run.memory,
    ],
  };
};

export const growth: Benchmark = async function* () {
  for (const drones of [1000, 10_000, MAX_DRONES]) {
    const load = { drones, stations: 16, seconds: SECONDS };
    const embedded: OurRun[] = [];
    while (embedded.length < 3) embedded.push(await runOurs("embedded", load));
    const shares = embedded.map(({ processorS }) => (100 * processorS) / (WARM_UP_S + SECONDS));
    yield {
      title: `Growth: ${titleOf(load)}`,
      figures: [
        spread(shares, (percent) => noted("all services: share of a core", percent, "%", 0), 0),
        ...latencies({ embedded }),
        noted("bytes a drone a frame", embedded[0].bytesPerDroneFrame),
      ],
    };
  }
};

export const streamVariants: Benchmark = async function* () {
  const variants: Array<[string, Partial<Load>, number | undefined]> = [
    ["with 2 cm of noise", { noiseCm: 2 }, undefined],
    ["without Sync", { sync: false }, MOST_BYTES_PER_DRONE],
    ["standing still", { still: true }, 0.1],
  ];
  for (const [name, changes, mostBytes] of variants) {
    const run = await runOurs("nats", { drones: 10_000, stations: 50, seconds: SECONDS, ...changes });
    const size = ["bytes a drone a frame", run.bytesPerDroneFrame] as const;
    yield {
      title: `10,000 drones ${name}, 50 stations, on NATS`,
      figures: [
        ...delivery([run], 99),
        ...latencies({ nats: [run] }),
        mostBytes === undefined ? noted(...size) : atMost(...size, mostBytes, "", 3),
      ],
    };
  }
};
