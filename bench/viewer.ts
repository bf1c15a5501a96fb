import { setTimeout as delay } from "node:timers/promises";
import type { CDPSession } from "playwright-core";
import { launchBrowser } from "#kit/browser.ts";
import { startStage } from "#kit/stage.ts";
import { startChild } from "./child.ts";
import { RATE_HZ } from "./pipeline/marks.ts";
import type { SenderAnswer, SenderOrders } from "./pipeline/sender-process.ts";
import { atMost, type Benchmark, type Figure, noted } from "./report.ts";

const WARM_UP_S = 5;
const MEASURED_S = 10;
/** Allocation is watched after the timing, which watching would slow. */
const WATCHED_S = 5;
const SIZES = [
  { drones: 1000, mostMs: 1 },
  { drones: 10_000, mostMs: 1 },
  { drones: 65_536, mostMs: 5 },
];
const TRACKED = { drones: 10_000, pinCount: 50, mostMs: 3 };
/** The buffers that go back and forth in `viewer/session/frames`. If these figures are wrong, they count as allocation. */
const FRAME_BUFFERS = { bytes: 92 * 2 ** 16, most: 4 };

interface Cost {
  atMs: number;
  renderedFrames: number;
  dataFrames: number;
  /** By the page's own meter, which also counts time in which the thread was kept off the processor. */
  mainThreadMs: number;
  /** Processor time by Chromium's count: in all scripts, and in everything that the thread did. */
  scriptMs: number;
  taskMs: number;
}

/** Times are milliseconds of the main thread, and bytes are allocated on it, for each frame drawn. */
interface Measures {
  taskMs: number;
  scriptMs: number;
  elapsedMs: number;
  heapBytes: number;
  bufferBytes: number;
  drawnHz: number;
  receivedHz: number;
}

/** The page over the benchmark show. Without a GPU, the drawing itself competes for the same cores. */
export const viewerCost: Benchmark = async function* () {
  let smallest: { drones: number; bytes: number } | undefined;
  for (const { drones, mostMs } of SIZES) {
    const measures = await measure(drones, 0);
    const figures = figuresOf(measures, mostMs);
    const bytes = measures.heapBytes + measures.bufferBytes;
    // The least that anything made for each drone could take is a byte.
    const name = "allocation a frame drawn, for each added drone";
    if (smallest) figures.push(atMost(name, (bytes - smallest.bytes) / (drones - smallest.drones), 0.5, " B"));
    smallest ??= { drones, bytes };
    yield { title: `Viewer, ${drones.toLocaleString("en-US")} drones, 960 × 540`, figures };
  }
  yield {
    title: "Viewer, 10,000 drones and 50 tracked with labels, trails, lights and an inset, 960 × 540",
    figures: figuresOf(await measure(TRACKED.drones, TRACKED.pinCount), TRACKED.mostMs),
  };
};

function figuresOf(measures: Measures, mostMs: number): Figure[] {
  return [
    atMost("whole main thread, processor time a frame drawn", measures.taskMs, mostMs, " ms"),
    atMost("scripts, processor time a frame drawn", measures.scriptMs, mostMs, " ms"),
    noted("scripts, elapsed time a frame drawn", measures.elapsedMs, " ms"),
    noted("objects allocated a frame drawn", measures.heapBytes / 1000, " kB", 1),
    noted("ArrayBuffers allocated a frame drawn", measures.bufferBytes / 1000, " kB", 1),
    noted("frames drawn", measures.drawnHz, "/s", 1),
    noted("frames received", measures.receivedHz, "/s", 1),
  ];
}

/** As a browser stores them. */
function storedPins(count: number): string {
  const attachments = { hasLabel: true, hasTrail: true, hasLight: true, hasCamera: true };
  const pins = Array.from({ length: count }, (_, at) => ({ droneId: 1 + at * 199, isInset: at === 0, ...attachments }));
  return JSON.stringify({ version: 1, pins });
}

async function measure(drones: number, pinCount: number): Promise<Measures> {
  const stage = await startStage();
  const browser = await launchBrowser();
  const frames = (WARM_UP_S + MEASURED_S + WATCHED_S + 5) * RATE_HZ;
  const orders: SenderOrders = { drones, frames, sync: true, port: stage.udpPort };
  const sender = startChild<SenderAnswer>(new URL("./pipeline/sender-process.js", import.meta.url), orders);
  try {
    await sender.next();
    const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
    const readCost = async (): Promise<Cost> => {
      const { metrics } = await devTools.send("Performance.getMetrics");
      const msOf = (name: string): number => 1000 * (metrics.find((found) => found.name === name)?.value ?? Number.NaN);
      const cost = await page.evaluate<Cost>("swarmstage.cost()");
      return { ...cost, atMs: performance.now(), scriptMs: msOf("ScriptDuration"), taskMs: msOf("TaskDuration") };
    };
    await page.addInitScript(`localStorage.setItem("swarmstage.pins", ${JSON.stringify(storedPins(pinCount))})`);
    await page.goto(stage.url);
    if (pinCount > 0) await page.getByRole("figure").waitFor();
    sender.tell();
    await delay(WARM_UP_S * 1000);
    const before = await readCost();
    await delay(MEASURED_S * 1000);
    const after = await readCost();
    const grown = (name: keyof Cost): number => after[name] - before[name];
    const allocated = await watchAllocation(devTools);
    const watchedFrames = (await readCost()).renderedFrames - after.renderedFrames;
    const drawn = grown("renderedFrames");
    const elapsedS = grown("atMs") / 1000;
    return {
      taskMs: grown("taskMs") / drawn,
      scriptMs: grown("scriptMs") / drawn,
      elapsedMs: grown("mainThreadMs") / drawn,
      heapBytes: allocated.heapBytes / watchedFrames,
      bufferBytes: allocated.bufferBytes / watchedFrames,
      drawnHz: drawn / elapsedS,
      receivedHz: grown("dataFrames") / elapsedS,
    };
  } finally {
    await Promise.all([sender.stop(), browser.close(), stage.stop()]);
  }
}

interface HeapNode {
  selfSize: number;
  children: HeapNode[];
}

/**
 * Objects are sampled, the collected ones too. The sampler cannot see what ArrayBuffers hold, so the rises of their
 * total are added up. A buffer that comes from the worker and goes back, which is no allocation, is told by its size.
 */
async function watchAllocation(devTools: CDPSession): Promise<{ heapBytes: number; bufferBytes: number }> {
  await devTools.send("HeapProfiler.startSampling", {
    samplingInterval: 512,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  const readHeld = async (): Promise<number> => (await devTools.send("Runtime.getHeapUsage")).backingStorageSize;
  let bufferBytes = 0;
  let heldBuffers = 0;
  let heldBytes = await readHeld();
  for (const endMs = performance.now() + WATCHED_S * 1000; performance.now() < endMs; await delay(50)) {
    const grownBytes = (await readHeld()) - heldBytes;
    heldBytes += grownBytes;
    const buffers = Math.round(grownBytes / FRAME_BUFFERS.bytes);
    heldBuffers += buffers;
    const isExchange = Math.abs(heldBuffers) <= FRAME_BUFFERS.most;
    bufferBytes += Math.max(0, grownBytes - (isExchange ? buffers * FRAME_BUFFERS.bytes : 0));
  }
  const { profile } = await devTools.send("HeapProfiler.stopSampling");
  const sum = ({ selfSize, children }: HeapNode): number => children.reduce((all, node) => all + sum(node), selfSize);
  return { heapBytes: sum(profile.head), bufferBytes };
}
