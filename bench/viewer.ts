import { setTimeout as delay } from "node:timers/promises";
import { launchBrowser } from "../test/kit/browser.ts";
import { startStage } from "../test/kit/stage.ts";
import { startChild } from "./child.ts";
import { RATE_HZ } from "./pipeline/marks.ts";
import type { SenderAnswer, SenderOrders } from "./pipeline/sender-process.ts";
import { atMost, type Benchmark, noted } from "./report.ts";

const WARM_UP_S = 5;
const MEASURED_S = 10;

interface Run {
  title: string;
  pinCount: number;
  mostScriptMs: number;
}

interface Cost {
  renderedFrames: number;
  dataFrames: number;
  /** By the page's own meter, which also counts time in which the thread was kept off the processor. */
  mainThreadMs: number;
  /** Processor time by Chromium's count: in all scripts, and in everything that the thread did. */
  scriptMs: number;
  taskMs: number;
}

/** The page over the benchmark show. Without a GPU, the drawing itself competes for the same cores. */
export const viewerCost: Benchmark = async function* () {
  yield* measure({ title: "Viewer, 10,000 drones, 960 × 540", pinCount: 0, mostScriptMs: 2 });
  yield* measure({
    title: "Viewer, 10,000 drones and 50 tracked with labels, trails, lights and an inset, 960 × 540",
    pinCount: 50,
    mostScriptMs: 3,
  });
};

/** As a browser stores them. */
function storedPins(count: number): string {
  const attachments = { hasLabel: true, hasTrail: true, hasLight: true, hasCamera: true };
  const pins = Array.from({ length: count }, (_, at) => ({ droneId: 1 + at * 199, isInset: at === 0, ...attachments }));
  return JSON.stringify({ version: 1, pins });
}

async function* measure({ title, pinCount, mostScriptMs }: Run): ReturnType<Benchmark> {
  const stage = await startStage();
  const browser = await launchBrowser();
  const frames = (WARM_UP_S + MEASURED_S + 5) * RATE_HZ;
  const orders: SenderOrders = { drones: 10_000, frames, sync: true, port: stage.udpPort };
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
      return { ...cost, scriptMs: msOf("ScriptDuration"), taskMs: msOf("TaskDuration") };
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
    yield {
      title,
      figures: [
        atMost(
          "scripts, processor time a frame drawn",
          grown("scriptMs") / grown("renderedFrames"),
          mostScriptMs,
          " ms",
        ),
        noted("scripts, processor time a frame received", grown("scriptMs") / grown("dataFrames"), " ms"),
        noted("whole main thread, processor time a frame drawn", grown("taskMs") / grown("renderedFrames"), " ms"),
        noted(
          "decoding and drawing, elapsed time a frame drawn",
          grown("mainThreadMs") / grown("renderedFrames"),
          " ms",
        ),
        noted("frames drawn", grown("renderedFrames") / MEASURED_S, "/s", 1),
        noted("frames received", grown("dataFrames") / MEASURED_S, "/s", 1),
      ],
    };
  } finally {
    await Promise.all([sender.stop(), browser.close(), stage.stop()]);
  }
}
