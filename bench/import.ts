import { setTimeout as delay } from "node:timers/promises";
import { generatedSkyc } from "#kit/skyc.ts";
import { metric, startStage, type TestStage } from "#kit/stage.ts";
import { atLeast, atMost, type Benchmark, type Figure, noted } from "./report.ts";

/** The targets are for this many drones, and grow in proportion. */
const DRONES = 5000;
const TARGET_S = 10;
const TARGET_MB = 1000;
const MEMORY_PERIOD_MS = 200;

/** From the first byte of the upload until the show is stored. `BENCH_IMPORT_DRONES` adds a second size. */
export const importSpeed: Benchmark = async function* () {
  for (const drones of new Set([DRONES, Number(process.env.BENCH_IMPORT_DRONES) || DRONES])) {
    // On NATS the sequencer is a process of its own, whose memory can be told from the others'.
    const stage = await startStage({ bus: "nats" });
    try {
      yield {
        title: `Importing a .skyc of ${drones.toLocaleString("en")} drones and 10 minutes`,
        figures: await measureImport(stage, drones),
      };
    } finally {
      await stage.stop();
    }
  }
};

async function measureImport(stage: TestStage, drones: number): Promise<Figure[]> {
  const file = generatedSkyc({ drones, durationS: 600, segments: 300, colorChanges: 600 });
  const done = new AbortController();
  const peakMb = peakMemoryMb(stage, done.signal);
  const startMs = performance.now();
  const show = await stage.api.importShow(file).finally(() => done.abort());
  const tookS = (performance.now() - startMs) / 1000;
  return [
    noted("file", file.length / 1e6, " MB", 0),
    atLeast("drones imported", show.droneCount, drones, "", 0),
    atMost("time", tookS, (TARGET_S * drones) / DRONES, " s", 1),
    atMost("sequencer: peak memory", await peakMb, (TARGET_MB * drones) / DRONES, " MB", 0),
    noted("stored", show.sizeBytes / 1e6, " MB", 0),
  ];
}

/** NaN, which misses any target, if the sequencer never answered. */
export async function peakMemoryMb(stage: TestStage, until: AbortSignal): Promise<number> {
  let peakBytes = 0;
  while (!until.aborted) {
    await delay(MEMORY_PERIOD_MS);
    const text = await stage.metrics("sequencer").catch(() => "");
    peakBytes = Math.max(peakBytes, metric(text, "swarmstage_process_resident_memory_bytes") ?? 0);
  }
  return peakBytes > 0 ? peakBytes / 1e6 : Number.NaN;
}
