import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { seededRandom } from "#engines/demo/bench-show.ts";
import { BLOCK_NAMES } from "#formats/recording/blocks.ts";
import { indexAt } from "#formats/recording/read-index.ts";
import { beginFlight } from "#kit/recorded-flights.ts";
import { scratchFolder, startStage, type TestStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { atLeast, atMost, type Figure, noted, percentile, type Section } from "../report.ts";
import { benchFlight, FAILING_ID } from "./flight.ts";
import { kernelFigure, peakMb } from "./sequencer-figures.ts";

const AIRCRAFT = 10_000;
const DURATION_S = Number(process.env.BENCH_REVIEW_S ?? 1200);
const TRIES = 15;
const ID = "bench";

/** Writes a flight faster than it flies, and has the real system review it. `BENCH_REVIEW_S` shortens it. */
export async function* review(): AsyncGenerator<Section> {
  const dataDir = await scratchFolder();
  const path = join(dataDir, "sequencer", "recordings", `${ID}.mcap`);
  try {
    yield { title: `Review: ${DURATION_S} s of ${AIRCRAFT} aircraft, with a plan`, figures: await write(path) };
    // On NATS the sequencer is a process of its own, whose memory can be told from the others'.
    const stage = await startStage({ bus: "nats", dataDir });
    try {
      await until("the recording", () => stage.api.getShow(ID));
      yield { title: "Indexing it on first use", figures: await index(stage, path) };
      yield { title: "Seeking in it, over HTTP", figures: await seek(stage) };
      yield { title: "A drone's page, over HTTP", figures: await pages(stage, path) };
      yield {
        title: "In all of that",
        figures: [atMost("sequencer: peak memory", await peakMb(stage), 500, " MB", 0)],
      };
    } finally {
      await stage.stop();
    }
  } finally {
    await rm(dataDir, { recursive: true, force: true });
  }
}

async function write(path: string): Promise<Figure[]> {
  const startMs = performance.now();
  const { writer, flyTo } = await beginFlight(path, benchFlight(AIRCRAFT, DURATION_S));
  await flyTo(DURATION_S);
  const sizeBytes = await writer.finish();
  const { attachments, chunks } = await indexAt(path);
  const blocks = attachments.filter(({ name }) => Object.values(BLOCK_NAMES).includes(name));
  const telemetryBytes = blocks.reduce((sum, { length }) => sum + Number(length), 0);
  const frameBytes = chunks.reduce((sum, { chunkLength }) => sum + Number(chunkLength), 0);
  return [
    noted("time to make it", (performance.now() - startMs) / 1000, " s", 0),
    noted("file", sizeBytes / 1e6, " MB", 0),
    atMost("telemetry and events ÷ frames", telemetryBytes / frameBytes, 0.25),
  ];
}

async function index({ api, dataDir }: TestStage, path: string): Promise<Figure[]> {
  const startMs = performance.now();
  const { drones } = await api.getUnusual({ params: { id: ID } });
  const tookS = (performance.now() - startMs) / 1000;
  const { size } = await stat(join(dataDir, "sequencer", "review", `${ID}.index`));
  return [
    noted("time", tookS, " s", 1),
    atMost("time ÷ the flight's", tookS / DURATION_S, 0.25),
    noted("index ÷ recording, in bytes", size / (await stat(path)).size),
    atLeast("the failing battery is first", Number(drones.at(0)?.id === FAILING_ID), 1, "", 0),
    atMost("other drones listed", drones.length - 1, 0, "", 0),
  ];
}

async function seek({ api }: TestStage): Promise<Figure[]> {
  await api.sampleShow(ID, 0, [FAILING_ID]);
  const timesMs = await timed((share) => api.sampleShow(ID, share * DURATION_S, [FAILING_ID]));
  return [
    noted("median", percentile(timesMs, 50), " ms", 0),
    atMost(`slowest of ${TRIES}`, Math.max(...timesMs), 200, " ms", 0),
  ];
}

async function pages(stage: TestStage, path: string): Promise<Figure[]> {
  const beforeBytes = await kernelFigure(stage, "io", "rchar");
  const timesMs = await timed((share) =>
    stage.api.getDroneSeries({ params: { id: ID, droneId: Math.ceil(share * AIRCRAFT) } }),
  );
  const readBytes = ((await kernelFigure(stage, "io", "rchar")) - beforeBytes) / TRIES;
  return [
    noted("median", percentile(timesMs, 50), " ms", 0),
    atMost(`slowest of ${TRIES}`, Math.max(...timesMs), 1000, " ms", 0),
    noted("read for each", readBytes / 1e6, " MB"),
    noted("that, of the recording's size", (100 * readBytes) / (await stat(path)).size, "%"),
  ];
}

async function timed(ask: (share: number) => Promise<unknown>): Promise<number[]> {
  const random = seededRandom(2);
  const timesMs: number[] = [];
  for (let count = 0; count < TRIES; count++) {
    const startMs = performance.now();
    await ask(random());
    timesMs.push(performance.now() - startMs);
  }
  return timesMs;
}
