// Carries one load through several servers in turn, round after round, so that the host's moods fall on all alike.
import { watchMemory } from "../memory.ts";
import { processorS } from "../processor.ts";
import { atLeast, atMost, type Figure, noted, percentile, spread } from "../report.ts";
import { type Load, type Run, runLoad } from "./run.ts";
import { type Subject, startFoxglove, startRelay, startSwarmstage } from "./subjects.ts";

export const ROUNDS = 5;

export interface OurRun extends Run {
  packetsLost: number;
  /** Of ingest's process, which on the embedded bus is every service's. */
  processorS: number;
  memory: Figure[];
}

export interface Race {
  relay: Run[];
  foxglove: Run[];
  embedded: OurRun[];
  nats: OurRun[];
}

const NAMES: Record<keyof Race, string> = {
  relay: "bare relay",
  foxglove: "Foxglove",
  embedded: "embedded",
  nats: "NATS",
};

export async function race(load: Load, { onNats = false } = {}): Promise<Race> {
  const runs: Race = { relay: [], foxglove: [], embedded: [], nats: [] };
  for (let round = 0; round < ROUNDS; round++) {
    runs.relay.push(await runPeer(await startRelay(), load));
    runs.foxglove.push(await runPeer(await startFoxglove(), load));
    runs.embedded.push(await runOurs("embedded", load));
    if (onNats) runs.nats.push(await runOurs("nats", load));
  }
  return runs;
}

export async function runOurs(bus: "nats" | "embedded", load: Load, limitMb = 0): Promise<OurRun> {
  const subject = await startSwarmstage(bus);
  const { stage } = subject;
  try {
    const judgeMemory = watchMemory(stage, limitMb > 0 ? ["ingest", "state", "viewer-gateway"] : [], limitMb);
    const beforeS = await processorS(stage);
    const run = await runLoad(subject, load);
    const packetsLost = run.packetsSent - (await stage.api.getStats()).packets;
    return { ...run, packetsLost, processorS: (await processorS(stage)) - beforeS, memory: judgeMemory() };
  } finally {
    await subject.stop();
  }
}

async function runPeer(subject: Subject, load: Load): Promise<Run> {
  try {
    return await runLoad(subject, load);
  } finally {
    await subject.stop();
  }
}

/** Each figure is that of the worst run. */
export function delivery(runs: OurRun[], leastPercent: number): Figure[] {
  const most = (field: "packetsLost" | "tornFrames" | "worstErrorCm" | "wrongColors"): number =>
    Math.max(...runs.map((run) => run[field]));
  const least = (field: "deliveredPercent" | "leastServedPercent"): number =>
    Math.min(...runs.map((run) => run[field]));
  return [
    atMost("packets lost", most("packetsLost"), 0, "", 0),
    atLeast("frames delivered", least("deliveredPercent"), leastPercent, "%", 1),
    atLeast("bytes of the station served least", least("leastServedPercent"), leastPercent, "%", 1),
    atMost("half frames seen", most("tornFrames"), 0, "", 0),
    atMost("worst position error", most("worstErrorCm"), 0.5, " cm", 3),
    atMost("wrong colour bytes", most("wrongColors"), 0, "", 0),
  ];
}

export function latencies(runs: Partial<Race>): Figure[] {
  return (Object.keys(NAMES) as Array<keyof Race>)
    .filter((name) => runs[name]?.length)
    .flatMap((name) =>
      [50, 99].map((percent) =>
        spread(latenciesMs(runs[name] ?? [], percent), (ms) =>
          noted(`${NAMES[name]}: p${percent} latency`, ms, " ms", 1),
        ),
      ),
    );
}

/** The median p99 of one against the median p99 of the other. */
export function p99Against(runs: Race, name: keyof Race, peer: keyof Race, limit: number): Figure {
  const [ours, theirs] = [name, peer].map((each) => percentile(latenciesMs(runs[each], 99), 50));
  return atMost(`${NAMES[name]}: p99 against ${NAMES[peer]}'s`, ours / theirs, limit, "×");
}

function latenciesMs(runs: Run[], percent: number): number[] {
  return runs.map((run) => percentile(run.latenciesMs, percent));
}
