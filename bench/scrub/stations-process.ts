// Stations that scrub through a recording with the console's own decoder, each as fast as the console lets one.
import { setPriority } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { Api } from "#client/index.ts";
import { NODE_UNPACKING } from "#formats/recording/compression.ts";
import { PACE_MS } from "#session/review/pace.ts";
import { ReviewDecoder } from "#session/review/review-decoder.ts";
import { ordersOfChild } from "../child.ts";

export interface ScrubOrders {
  url: string;
  id: string;
  stations: number;
}

const DRAWING = { isCut: true, watchedIds: [], smoothing: 1, hideAfterMs: 10_000, showLost: true };

const { url, id, stations } = ordersOfChild<ScrubOrders>();
const seeksMs: number[] = [];
// Real stations have processors of their own.
setPriority(19);
process.on("message", () => process.send?.(seeksMs));
await Promise.all(Array.from({ length: stations }, scrub));

/** Backwards, to the dearest frame of each second, and with an empty cache each time round. */
async function scrub(): Promise<never> {
  for (;;) {
    const decoder = new ReviewDecoder(new Api(url), id, NODE_UNPACKING);
    const { durationS } = await decoder.refresh();
    let buffers: Record<"frame" | "plan", ArrayBuffer[]> = { frame: [], plan: [] };
    for (let timeS = Math.floor(durationS) - 0.05; timeS > 0; timeS--) {
      const pageMs = performance.now();
      const { frame, plan } = (await decoder.show({ ...DRAWING, timeS, pageMs, buffers }))?.transfers ?? {};
      if (!frame?.frame?.count || !plan) throw new Error(`There are no drones at ${timeS} s.`);
      const tookMs = performance.now() - pageMs;
      seeksMs.push(tookMs);
      buffers = { frame: [frame.buffer], plan: [plan.buffer] };
      await delay(Math.max(0, PACE_MS.seeking - tookMs));
    }
  }
}
