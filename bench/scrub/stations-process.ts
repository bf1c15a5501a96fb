// Stations that scrub through a recording, each as fast as the console lets one. The console's own decoder makes the
// first pass. Its requests are then repeated with nothing decoded, since real stations have processors of their own.
import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { Api } from "#client/index.ts";
import type { RangesQuery } from "#contract/api/outline-schemas.ts";
import { NODE_UNPACKING } from "#formats/recording/compression.ts";
import { PACE_MS } from "#session/review/pace.ts";
import { ReviewDecoder } from "#session/review/review-decoder.ts";
import { ordersOfChild } from "../child.ts";

export interface ScrubOrders {
  url: string;
  id: string;
  stations: number;
}

interface Seek {
  tookMs: number;
  requests: RangesQuery[];
}

const DRAWING = { isCut: true, watchedIds: [], smoothing: 1, hideAfterMs: 10_000, showLost: true };

const { url, id, stations } = ordersOfChild<ScrubOrders>();
const decoded = await decodeOnce();
const repeatedMs: number[] = [];
process.on("message", () => process.send?.(repeatedMs));
process.send?.(decoded.map(({ tookMs }) => tookMs));
await Promise.all(Array.from({ length: stations }, (_, station) => repeat((station * PACE_MS.seeking) / stations)));

/** Backwards, to the dearest frame of each second. */
async function decodeOnce(): Promise<Seek[]> {
  const seeks: Seek[] = [];
  const requests: RangesQuery[] = [];
  const api = new Api(url);
  const getRanges = api.getRanges.bind(api);
  api.getRanges = (call) => {
    requests.push(call.query);
    return getRanges(call);
  };
  const decoder = new ReviewDecoder(api, id, NODE_UNPACKING);
  const { durationS } = await decoder.refresh();
  let buffers: Record<"frame" | "plan", ArrayBuffer[]> = { frame: [], plan: [] };
  for (let timeS = Math.floor(durationS) - 0.05; timeS > 0; timeS--) {
    const pageMs = performance.now();
    const { frame, plan } = (await decoder.show({ ...DRAWING, timeS, pageMs, buffers }))?.transfers ?? {};
    if (!frame?.frame?.count || !plan) throw new Error(`There are no drones at ${timeS} s.`);
    seeks.push({ tookMs: performance.now() - pageMs, requests: requests.splice(0) });
    buffers = { frame: [frame.buffer], plan: [plan.buffer] };
  }
  return seeks;
}

/** As if its cache were empty each time round. */
async function repeat(afterMs: number): Promise<never> {
  await delay(afterMs);
  for (;;) {
    for (const { requests } of decoded) {
      const startMs = performance.now();
      for (const query of requests) {
        const [answer] = await once(get(`${url}/api/v1/shows/${id}/ranges?${new URLSearchParams(query)}`), "response");
        if (answer.statusCode !== 200) throw new Error(`A seek was answered with ${answer.statusCode}.`);
        await once(answer.resume(), "end");
      }
      const tookMs = performance.now() - startMs;
      repeatedMs.push(tookMs);
      await delay(Math.max(0, PACE_MS.seeking - tookMs));
    }
  }
}
