import { startChild } from "../child.ts";
import { runLoad } from "../pipeline/run.ts";
import { startSwarmstage } from "../pipeline/subjects.ts";
import { atMost, type Benchmark, noted, percentile, spread } from "../report.ts";
import type { ScrubOrders } from "./stations-process.ts";

const LOAD = { drones: 10_000, stations: 4, seconds: Number(process.env.SCRUB_SECONDS ?? 10) };
const ROUNDS = Number(process.env.SCRUB_ROUNDS ?? 5);

/** Records the benchmark show, and then scrubs through it: alone, and beside the same show live. */
export const reviewScrub: Benchmark = async function* () {
  const subject = await startSwarmstage("embedded");
  try {
    const { api, url } = subject.stage;
    const { id } = await api.startRecording({ name: "Scrubbed" });
    await runLoad(subject, LOAD);
    await api.stopRecording(id);
    const liveP99Ms = async (): Promise<number> => percentile((await runLoad(subject, LOAD)).latenciesMs, 99);
    const orders: ScrubOrders = { url, id, stations: 3 };
    const [seeksMs, quietMs, scrubbedMs, seekCounts]: number[][] = [[], [], [], []];
    for (let round = 0; round < ROUNDS; round++) {
      quietMs.push(await liveP99Ms());
      const child = startChild<number[]>(new URL("./stations-process.js", import.meta.url), orders);
      seeksMs.push(...(await child.next()));
      scrubbedMs.push(await liveP99Ms());
      child.tell();
      seekCounts.push((await child.next().finally(child.stop)).length);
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
