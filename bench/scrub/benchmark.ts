import { setTimeout as delay } from "node:timers/promises";
import { startChild } from "../child.ts";
import { runLoad } from "../pipeline/run.ts";
import { startSwarmstage } from "../pipeline/subjects.ts";
import { atMost, type Benchmark, noted, percentile, spread } from "../report.ts";
import type { ScrubOrders } from "./stations-process.ts";

const LOAD = { drones: 10_000, stations: 4, seconds: Number(process.env.SCRUB_SECONDS ?? 10) };
const ROUNDS = Number(process.env.SCRUB_ROUNDS ?? 5);
const SEEKING_MS = 3000;

/** Records the benchmark show, and then scrubs through it: alone, and beside the same show live. */
export const reviewScrub: Benchmark = async function* () {
  const subject = await startSwarmstage("embedded");
  try {
    const { api, url } = subject.stage;
    const { id } = await api.startRecording({ name: "Scrubbed" });
    await runLoad(subject, LOAD);
    await api.stopRecording(id);
    const scrubbing = async <Result>(stations: number, meanwhile: () => Promise<Result>) => {
      const orders: ScrubOrders = { url, id, stations };
      const child = startChild<number[]>(new URL("./stations-process.js", import.meta.url), orders);
      const result = await meanwhile();
      child.tell();
      return { result, seeksMs: await child.next().finally(child.stop) };
    };
    const liveP99Ms = async (): Promise<number> => percentile((await runLoad(subject, LOAD)).latenciesMs, 99);

    const { seeksMs } = await scrubbing(1, () => delay(SEEKING_MS));
    const [quietMs, scrubbedMs, seekCounts]: number[][] = [[], [], []];
    for (let round = 0; round < ROUNDS; round++) {
      quietMs.push(await liveP99Ms());
      const run = await scrubbing(3, liveP99Ms);
      scrubbedMs.push(run.result);
      seekCounts.push(run.seeksMs.length);
    }
    yield {
      title: `Scrubbing 10,000 drones at 30 Hz: median (least–greatest) of ${ROUNDS} interleaved rounds`,
      figures: [
        spread(seeksMs, (ms) => atMost("a station's seek, fetched and decoded", ms, 200, " ms", 0), 0),
        spread(seekCounts, (count) => noted("seeks of three stations in a round", count, "", 0), 0),
        spread(quietMs, (ms) => noted("live p99 without them", ms, " ms", 1)),
        spread(scrubbedMs, (ms) => noted("live p99 with them", ms, " ms", 1)),
        atMost("with against without", percentile(scrubbedMs, 50) / percentile(quietMs, 50), 1.25, "×"),
      ],
    };
  } finally {
    await subject.stop();
  }
};
