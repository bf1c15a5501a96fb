import { watchMemory } from "../memory.ts";
import { atLeast, atMost, type Benchmark, type Figure, noted, percentile } from "../report.ts";
import { type Load, type Run, runLoad } from "./run.ts";
import { startRelay, startSwarmstage } from "./subjects.ts";

const ROUNDS = 3;

type OurRun = Run & { packetsLost: number; memory: Figure[] };

async function runOurs(
  load: Load,
  { bus = "nats", limitMb = 0 }: { bus?: "nats" | "embedded"; limitMb?: number } = {},
): Promise<OurRun> {
  const subject = await startSwarmstage(bus);
  try {
    const judgeMemory = watchMemory(subject.stage, limitMb > 0 ? ["ingest", "state", "viewer-gateway"] : [], limitMb);
    const run = await runLoad(subject, load);
    const { packets } = await subject.stage.api.getStats();
    return { ...run, packetsLost: run.packetsSent - packets, memory: judgeMemory() };
  } finally {
    await subject.stop();
  }
}

async function runRelay(load: Load): Promise<Run> {
  const subject = await startRelay();
  try {
    return await runLoad(subject, load);
  } finally {
    await subject.stop();
  }
}

function delivery(runs: OurRun[], leastPercent: number): Figure[] {
  const worst = (read: (run: OurRun) => number): number => Math.max(...runs.map(read));
  return [
    atMost(
      "packets lost",
      worst((run) => run.packetsLost),
      0,
      "",
      0,
    ),
    atLeast("frames delivered", -worst((run) => -run.deliveredPercent), leastPercent, "%", 1),
    atMost(
      "half frames seen",
      worst((run) => run.tornFrames),
      0,
      "",
      0,
    ),
    atMost(
      "worst position error",
      worst((run) => run.worstErrorCm),
      0.5,
      " cm",
      3,
    ),
    atMost(
      "wrong colour bytes",
      worst((run) => run.wrongColors),
      0,
      "",
      0,
    ),
  ];
}

/** Over the frames of all rounds together. */
function latencyMs(runs: Run[], percent: number): number {
  return percentile(
    runs.flatMap((run) => run.latenciesMs),
    percent,
  );
}

function latencies(name: string, runs: Run[]): Figure[] {
  return [50, 99].map((percent) => noted(`${name}: p${percent} latency`, latencyMs(runs, percent), " ms", 1));
}

export const manyStations: Benchmark = async function* () {
  const load = { drones: 10_000, stations: 50, seconds: 10 };
  const [relay, nats, embedded]: [Run[], OurRun[], OurRun[]] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    relay.push(await runRelay(load));
    nats.push(await runOurs(load));
    embedded.push(await runOurs(load, { bus: "embedded" }));
  }
  const ratio = (runs: Run[]): number => latencyMs(runs, 99) / latencyMs(relay, 99);
  yield {
    title: `10,000 drones, 50 stations, ${ROUNDS} interleaved rounds`,
    figures: [
      ...delivery([...nats, ...embedded], 99),
      ...latencies("bare relay", relay),
      ...latencies("NATS", nats),
      ...latencies("embedded", embedded),
      atMost("NATS: p99 against the relay's", ratio(nats), 2, "×"),
      noted("embedded: p99 against the relay's", ratio(embedded), "×"),
      atMost("bytes a drone a frame", nats[0].bytesPerDroneFrame, 3),
      noted("bare relay: bytes a drone a frame", relay[0].bytesPerDroneFrame),
    ],
  };
};

export const largestSwarm: Benchmark = async function* () {
  const load = { drones: 65_536, stations: 4, seconds: 30 };
  const relay = await runRelay({ ...load, seconds: 10 });
  const ours = await runOurs(load, { limitMb: 300 });
  yield {
    title: "65,536 drones, 4 stations, on NATS",
    figures: [
      ...delivery([ours], 97),
      ...latencies("bare relay", [relay]),
      ...latencies("NATS", [ours]),
      noted("NATS: p99 against the relay's", latencyMs([ours], 99) / latencyMs([relay], 99), "×"),
      atMost("bytes a drone a frame", ours.bytesPerDroneFrame, 3),
      ...ours.memory,
    ],
  };
};

export const streamVariants: Benchmark = async function* () {
  const variants: Array<[string, Partial<Load>, number | undefined]> = [
    ["with 2 cm of noise", { noiseCm: 2 }, undefined],
    ["without Sync", { sync: false }, 3],
    ["standing still", { still: true }, 0.1],
  ];
  for (const [name, changes, mostBytes] of variants) {
    const run = await runOurs({ drones: 10_000, stations: 50, seconds: 10, ...changes });
    const size = ["bytes a drone a frame", run.bytesPerDroneFrame] as const;
    yield {
      title: `10,000 drones ${name}, 50 stations, on NATS`,
      figures: [
        ...delivery([run], 99),
        ...latencies("NATS", [run]),
        mostBytes === undefined ? noted(...size) : atMost(...size, mostBytes, "", 3),
      ],
    };
  }
};
