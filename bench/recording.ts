import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { benchShow, seededRandom } from "#engines/demo/bench-show.ts";
import { RecordingWriter } from "#formats/recording/recording-writer.ts";
import { scratchFolder, startStage, type TestStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { watchMemory } from "./memory.ts";
import { atMost, type Figure, noted, percentile, type Section } from "./report.ts";

const DRONES = 10_000;
const RATE_HZ = 30;
/** The full ten minutes take some 90 s of one core to make up and write: `BENCH_RECORDING_S=600` asks for them. */
const DURATION_S = Number(process.env.BENCH_RECORDING_S ?? 240);
const RAW_BYTES = 18;
const SEEKS = 40;
const PLAY_S = Math.min(40, DURATION_S / 2);
const ID = "bench";

/** Writes the benchmark show faster than it flies, then has the real system seek in it, play it and record that. */
export async function* recording(): AsyncGenerator<Section> {
  const dataDir = await scratchFolder();
  try {
    const figures = await write(join(dataDir, "sequencer", "recordings", `${ID}.mcap`));
    yield { title: `Recording: ${DURATION_S} s of ${DRONES} drones at ${RATE_HZ} Hz`, figures };
    // On NATS the sequencer is a process of its own, whose memory can be told from the others'.
    const stage = await startStage({ bus: "nats", dataDir });
    try {
      await until("the recording", () => stage.api.getShow(ID));
      yield { title: "Seeking in that recording, over HTTP", figures: await seek(stage) };
      yield { title: `Playing it for ${PLAY_S} s, and recording what is shown`, figures: await playAndRecord(stage) };
    } finally {
      await stage.stop();
    }
  } finally {
    await rm(dataDir, { recursive: true, force: true });
  }
}

async function write(path: string): Promise<Figure[]> {
  const show = benchShow({ drones: DRONES });
  const ids = show.ids.toSorted();
  const [sampledM, sampledColors] = [new Float32Array(DRONES * 3), new Uint8Array(DRONES * 4)];
  const [positionsCm, colors] = [new Int32Array(DRONES * 3), new Uint8Array(DRONES * 4)];
  const createdAtMs = Date.now();
  const writer = await RecordingWriter.create(path, { name: "Benchmark", createdAtMs });
  const frames = DURATION_S * RATE_HZ;
  let writingMs = 0;
  for (let frame = 0; frame < frames; frame++) {
    show.sample(frame / RATE_HZ, sampledM, sampledColors);
    for (let i = 0; i < DRONES; i++) {
      const row = show.ids[i];
      for (let axis = 0; axis < 3; axis++) positionsCm[row * 3 + axis] = Math.round(sampledM[i * 3 + axis] * 100);
      for (let part = 0; part < 4; part++) colors[row * 4 + part] = sampledColors[i * 4 + part];
    }
    const startMs = performance.now();
    await writer.addFrame({ atMs: createdAtMs + (frame * 1000) / RATE_HZ, ids, positionsCm, colors });
    writingMs += performance.now() - startMs;
  }
  const sizeBytes = await writer.finish();
  return [
    atMost("bytes a drone a frame", sizeBytes / frames / DRONES, RAW_BYTES / 5),
    noted("file", sizeBytes / 1e6, " MB", 0),
    noted("encoding, compressing and writing a frame", writingMs / frames, " ms"),
  ];
}

async function seek({ api }: TestStage): Promise<Figure[]> {
  const timed = async (timeS: number): Promise<number> => {
    const startMs = performance.now();
    await api.sampleShow(ID, timeS, [0]);
    return performance.now() - startMs;
  };
  const firstMs = await timed(0);
  const random = seededRandom(2);
  const seeksMs: number[] = [];
  for (let count = 0; count < SEEKS; count++) seeksMs.push(await timed(random() * DURATION_S));
  return [
    noted("opening, and the first frame", firstMs, " ms", 0),
    noted("seek, median", percentile(seeksMs, 50), " ms", 0),
    atMost(`seek, slowest of ${SEEKS}`, Math.max(...seeksMs), 200, " ms", 0),
  ];
}

async function playAndRecord(stage: TestStage): Promise<Figure[]> {
  const { api } = stage;
  await api.loadShow(ID);
  await api.play();
  const { id } = await api.startRecording({ name: "Again", source: "shown" });
  const judgeMemory = watchMemory(stage, ["sequencer"], 400);
  await delay(PLAY_S * 1000);
  const { warnings } = await api.stopRecording(id);
  return [atMost("warnings of missing frames", warnings.length, 0, "", 0), ...judgeMemory()];
}
