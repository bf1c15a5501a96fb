import { setTimeout as delay } from "node:timers/promises";
import { launchBrowser } from "../test/kit/browser.ts";
import { startStage } from "../test/kit/stage.ts";
import { startChild } from "./child.ts";
import { RATE_HZ } from "./pipeline/marks.ts";
import type { SenderAnswer, SenderOrders } from "./pipeline/sender-process.ts";
import { atMost, type Benchmark, noted } from "./report.ts";

const WARM_UP_S = 5;
const MEASURED_S = 10;

interface Cost {
  renderedFrames: number;
  dataFrames: number;
  mainThreadMs: number;
}

/** The page's own meter, over the benchmark show. Without a GPU, the drawing itself competes for the same cores. */
export const viewerCost: Benchmark = async function* () {
  const stage = await startStage();
  const browser = await launchBrowser();
  const frames = (WARM_UP_S + MEASURED_S + 5) * RATE_HZ;
  const orders: SenderOrders = { drones: 10_000, frames, sync: true, port: stage.udpPort };
  const sender = startChild<SenderAnswer>(new URL("./pipeline/sender-process.js", import.meta.url), orders);
  try {
    await sender.next();
    const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
    await page.goto(stage.url);
    sender.tell();
    await delay(WARM_UP_S * 1000);
    const before = await page.evaluate<Cost>("swarmstage.cost()");
    await delay(MEASURED_S * 1000);
    const after = await page.evaluate<Cost>("swarmstage.cost()");
    const grown = (name: keyof Cost): number => after[name] - before[name];
    yield {
      title: "Viewer, 10,000 drones, 960 × 540",
      figures: [
        atMost("main thread for each frame drawn", grown("mainThreadMs") / grown("renderedFrames"), 2, " ms"),
        noted("main thread for each frame received", grown("mainThreadMs") / grown("dataFrames"), " ms"),
        noted("frames drawn", grown("renderedFrames") / MEASURED_S, "/s", 1),
        noted("frames received", grown("dataFrames") / MEASURED_S, "/s", 1),
      ],
    };
  } finally {
    await Promise.all([sender.stop(), browser.close(), stage.stop()]);
  }
};
