import { setTimeout as delay } from "node:timers/promises";
import { type BenchShowOptions, benchShow } from "#engines/demo/bench-show.ts";
import { machineMs, startChild } from "../child.ts";
import type { DrainAnswer, DrainOrders } from "./drain-process.ts";
import { markAt, markFrame, RATE_HZ } from "./marks.ts";
import type { SenderAnswer, SenderOrders } from "./sender-process.ts";
import type { Picture, Subject } from "./subjects.ts";

/** Frames of the first seconds, while every process compiles its hot paths, count only for packet loss. */
export const WARM_UP_S = 3;
const WARM_UP_FRAMES = WARM_UP_S * RATE_HZ;
/** How long after the last frame was sent it still counts as delivered. */
const GRACE_MS = 500;

export interface Load extends BenchShowOptions {
  stations: number;
  seconds: number;
  sync?: boolean;
}

export interface Run {
  packetsSent: number;
  /** Of the frames after the warm-up. */
  deliveredPercent: number;
  /** The bytes of the draining station that got fewest, against those of the one that got most. */
  leastServedPercent: number;
  tornFrames: number;
  /** From a frame's last datagram to the decoded frame. */
  latenciesMs: number[];
  bytesPerDroneFrame: number;
  /** Of the last frame, which any error of prediction would have reached. */
  worstErrorCm: number;
  wrongColors: number;
}

/** Sends the benchmark show through a subject. One station decodes, and connects last; the others only drain. */
export async function runLoad(subject: Subject, load: Load): Promise<Run> {
  const frames = WARM_UP_FRAMES + load.seconds * RATE_HZ;
  const { ids } = benchShow(load);
  const senderOrders: SenderOrders = { sync: true, ...load, frames, port: subject.udpPort };
  const sender = startChild<SenderAnswer>(new URL("./sender-process.js", import.meta.url), senderOrders);
  const drainOrders: DrainOrders = { url: subject.streamUrl, stations: load.stations - 1, greeting: subject.greeting };
  const drains = startChild<DrainAnswer>(new URL("./drain-process.js", import.meta.url), drainOrders);
  await Promise.all([sender.next(), drains.next()]);
  const bytesDrained = async (): Promise<number[]> => {
    drains.tell();
    return (await drains.next()).bytes;
  };

  const decodedAtMs = new Map<number, number>();
  let warmUpBytes: Promise<number[]> | undefined;
  let tornFrames = 0;
  let last: Picture | undefined;
  const stopWatching = await subject.watch((picture) => {
    const atMs = machineMs();
    const frame = markAt(picture.colors, ids[0]);
    if (picture.count === 0 || frame < WARM_UP_FRAMES - 1) return;
    warmUpBytes ??= bytesDrained();
    if (picture.count !== load.drones || frame !== markAt(picture.colors, ids[load.drones - 1])) tornFrames++;
    else if (frame >= WARM_UP_FRAMES && !decodedAtMs.has(frame)) decodedAtMs.set(frame, atMs);
    last = picture;
  });

  sender.tell();
  const { lastDatagramAtMs, packets } = await sender.next();
  await delay(GRACE_MS);
  const bytesBefore = await warmUpBytes;
  const bytes = (await bytesDrained()).map((total, station) => total - (bytesBefore?.[station] ?? 0));
  stopWatching();
  await Promise.all([sender.stop(), drains.stop()]);
  if (!last) throw new Error("No frame arrived.");

  return {
    packetsSent: packets,
    deliveredPercent: (100 * decodedAtMs.size) / (frames - WARM_UP_FRAMES),
    leastServedPercent: (100 * Math.min(...bytes)) / Math.max(...bytes),
    tornFrames,
    latenciesMs: [...decodedAtMs].map(([frame, atMs]) => atMs - lastDatagramAtMs[frame]),
    bytesPerDroneFrame: Math.max(...bytes) / decodedAtMs.size / load.drones,
    ...compareWithShow(last, load),
  };
}

function compareWithShow(picture: Picture, load: Load): Pick<Run, "worstErrorCm" | "wrongColors"> {
  const show = benchShow(load);
  const frame = markAt(picture.colors, show.ids[0]);
  const positionsM = new Float32Array(load.drones * 3);
  const colors = new Uint8Array(load.drones * 4);
  show.sample(frame / RATE_HZ, positionsM, colors);
  markFrame(colors, frame);
  let worstErrorCm = 0;
  let wrongColors = 0;
  show.ids.forEach((id, i) => {
    for (let axis = 0; axis < 3; axis++) {
      const errorCm = picture.positionsCm[id * 3 + axis] - positionsM[i * 3 + axis] * 100;
      worstErrorCm = Math.max(worstErrorCm, Math.abs(errorCm));
    }
    for (let part = 0; part < 4; part++) wrongColors += Number(picture.colors[id * 4 + part] !== colors[i * 4 + part]);
  });
  return { worstErrorCm, wrongColors };
}
