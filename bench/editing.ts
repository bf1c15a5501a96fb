import { stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { connect } from "#client/index.ts";
import type { Key } from "#contract/api/editing-schemas.ts";
import type { ShowSummary } from "#contract/api/show-schemas.ts";
import { CURVES } from "#contract/limits/show-limits.ts";
import { startStage, type TestStage } from "#kit/stage.ts";
import { atMost, type Benchmark, type Figure, noted, percentile } from "./report.ts";

const DRONES = 10_000;
const KEYS_PER_CURVE = 30;
const DURATION_S = 600;
const EDITS = 50;
/** Three frames at 30 Hz. */
const LONGEST_GAP_MS = 100;

function curveOf(droneId: number, curve: number, keys: number): Key[] {
  return Array.from({ length: keys }, (_, key) => ({
    timeS: (key * DURATION_S) / (keys - 1),
    value: Math.round(1270 + 1270 * Math.sin(droneId + curve + key)) / 10,
  }));
}

/** Made in advance, and as bytes: this process also times the frames. */
function documentOf(keys: number): Buffer {
  const sections = Array.from({ length: DRONES }, (_, droneId) => {
    const curves = Object.fromEntries(CURVES.map((name, curve) => [name, curveOf(droneId, curve, keys)]));
    return JSON.stringify({ droneId, curves });
  });
  return Buffer.from(`{"name":"Benchmark","tracks":[{"sections":[${sections.join()}]}]}`);
}

async function upload({ url }: TestStage, document: Buffer): Promise<ShowSummary> {
  async function* slices(): AsyncGenerator<Uint8Array> {
    for (let at = 0; at < document.length; at += 1 << 20) yield document.subarray(at, at + (1 << 20));
  }
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${url}/api/v1/shows`, { method: "POST", headers, body: slices(), duplex: "half" });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as ShowSummary;
}

export const editingCost: Benchmark = async function* () {
  const [small, large] = [documentOf(2), documentOf(KEYS_PER_CURVE)];
  const stage = await startStage({ bus: "nats" });
  const { api } = stage;
  const station = await connect(stage.url);
  try {
    await api.loadShow((await upload(stage, small)).id);
    await api.play();
    let [lastFrameMs, longestGapMs] = [0, 0];
    const noteGap = (): void => {
      longestGapMs = Math.max(longestGapMs, performance.now() - lastFrameMs);
      lastFrameMs = performance.now();
    };
    station.on("frame", noteGap);

    const figures: Figure[] = [];
    const watch = async <Result>(name: string, work: () => Promise<Result>): Promise<Result> => {
      const startMs = performance.now();
      [lastFrameMs, longestGapMs] = [startMs, 0];
      const result = await work();
      noteGap();
      figures.push(noted(name, (performance.now() - startMs) / 1000, " s"));
      figures.push(atMost("  longest gap between frames", longestGapMs, LONGEST_GAP_MS, " ms", 0));
      return result;
    };
    await delay(1000);
    await watch("playing, and nothing else", () => delay(2000));
    const created = await watch(`creating it from ${(large.length / 1e6).toFixed(0)} MB`, () => upload(stage, large));
    const showId = created.id;
    await watch("opening it from disk", () => api.sampleShow(showId, 1, [0]));
    await watch("exporting it", async () => (await api.exportShow(showId, "json")).body?.pipeTo(new WritableStream()));

    await api.loadShow(showId);
    await api.play();
    await delay(500);
    const savesMs: number[] = [];
    await watch(`${EDITS} edits in a row while it plays`, async () => {
      for (let droneId = 0; droneId < EDITS; droneId++) {
        const z = curveOf(droneId, CURVES.indexOf("z"), KEYS_PER_CURVE).with(0, { timeS: 0, value: -1 });
        const startMs = performance.now();
        await api.patchSection({ showId, track: 0, droneId }, { curves: { z } });
        savesMs.push(performance.now() - startMs);
      }
    });
    const manifest = await stat(join(stage.dataDir, "sequencer", "shows", showId, "show.json"));
    const bytesPerSave = ((await api.getShow(showId)).sizeBytes - created.sizeBytes) / EDITS + manifest.size;

    const keys = DRONES * CURVES.length * KEYS_PER_CURVE;
    yield {
      title: `A show of ${DRONES.toLocaleString("en")} drones and ${keys / 1e6} million keys, while as many play, over NATS`,
      figures: [
        ...figures,
        noted("saving one key, median", percentile(savesMs, 50), " ms", 1),
        atMost("written for one key", bytesPerSave / 1000, 10, " kB", 1),
        noted("the show on disk", created.sizeBytes / 1e6, " MB", 0),
      ],
    };
  } finally {
    station.close();
    await stage.stop();
  }
};
