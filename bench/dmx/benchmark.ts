import { setTimeout as delay } from "node:timers/promises";
import { connect, type DmxLevels } from "#client/index.ts";
import { startStage } from "#kit/stage.ts";
import { startChild } from "../child.ts";
import { ROUNDS } from "../pipeline/race.ts";
import { runLoad } from "../pipeline/run.ts";
import { subjectOf } from "../pipeline/subjects.ts";
import { atLeast, atMost, type Benchmark, noted, percentile, spread } from "../report.ts";
import type { DeskAnswer, DeskOrders } from "./desk-process.ts";

const LOAD = { drones: 10_000, stations: 4, seconds: 10 };
const DESK = { universes: 64, rateHz: 44 };
const MOST_P99_RATIO = 1.15;
/** For the last packets to reach the station. */
const SETTLE_MS = 500;

interface Outcome {
  p99Ms: number;
  deliveredPercent: number;
  packetsLost: number;
  wrongUniverses: number;
}

/** The station that times the swarm is also the one that decodes DMX. */
async function run(hasDesk: boolean): Promise<Outcome> {
  const stage = await startStage({ flags: hasDesk ? ["--dmx-artnet-port", "0", "--dmx-sacn-port", "0"] : [] });
  const station = await connect(stage.url, { layers: hasDesk ? ["dmx"] : [] });
  let levels: DmxLevels = new Map();
  station.on("dmx", (latest) => (levels = latest));
  const { dmxArtnetPort: artnetPort, dmxSacnPort: sacnPort } = await stage.api.getConfig();
  const orders: DeskOrders | undefined = artnetPort && sacnPort ? { ...DESK, artnetPort, sacnPort } : undefined;
  const desk = orders && startChild<DeskAnswer>(new URL("./desk-process.js", import.meta.url), orders);
  try {
    const swarm = await runLoad(
      { ...subjectOf(stage), watch: async (onPicture) => station.on("frame", onPicture) },
      LOAD,
    );
    desk?.tell();
    const sent = await desk?.next();
    await delay(SETTLE_MS);
    const [{ packets, dropped }] = (await stage.api.getDmx()).inputs;
    const dmxTaken = Object.values(dropped).reduce((left, count) => left - count, packets);
    const right = [...levels.values()].filter((slots) => slots.every((level) => level === sent?.lastLevel));
    return {
      p99Ms: percentile(swarm.latenciesMs, 99),
      deliveredPercent: swarm.deliveredPercent,
      packetsLost: swarm.packetsSent - (await stage.api.getStats()).packets + (sent?.packets ?? 0) - dmxTaken,
      wrongUniverses: DESK.universes - right.length,
    };
  } finally {
    station.close();
    await desk?.stop();
    await stage.stop();
  }
}

export const dmxBesideSwarm: Benchmark = async function* () {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push({ alone: await run(false), lit: await run(true) });
  const lit = rounds.map((round) => round.lit);
  yield {
    title: `${DESK.universes} universes at ${DESK.rateHz} Hz beside ${LOAD.drones.toLocaleString("en")} drones: median (least–greatest) of ${ROUNDS} interleaved rounds`,
    figures: [
      atMost("packets lost, of DMX and drones", Math.max(...lit.map((one) => one.packetsLost)), 0, "", 0),
      atMost("universes not at their last levels", Math.max(...lit.map((one) => one.wrongUniverses)), 0, "", 0),
      atLeast("frames of the swarm delivered", Math.min(...lit.map((one) => one.deliveredPercent)), 99, "%", 1),
      spread(
        rounds.map(({ alone }) => alone.p99Ms),
        (ms) => noted("swarm p99 without DMX", ms, " ms", 1),
      ),
      spread(
        lit.map(({ p99Ms }) => p99Ms),
        (ms) => noted("swarm p99 with DMX", ms, " ms", 1),
      ),
      spread(
        rounds.map((round) => round.lit.p99Ms / round.alone.p99Ms),
        (ratio) => atMost("p99 with DMX, to without", ratio, MOST_P99_RATIO, "×"),
        2,
      ),
    ],
  };
};
