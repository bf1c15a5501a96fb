// Writes every datagram beforehand, so that during the run it costs only the sending.
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { type BenchShowOptions, benchShow } from "#engines/demo/bench-show.ts";
import { LdlinkWriter } from "#formats/ldlink/writer.ts";
import { openUdpLink } from "#runtime/network/udp-link.ts";
import { machineMs, ordersOfChild } from "../child.ts";
import { markFrame, RATE_HZ } from "./marks.ts";

export interface SenderOrders extends BenchShowOptions {
  port: number;
  frames: number;
  sync: boolean;
}

export interface SenderAnswer {
  /** When each frame's last datagram was about to be sent. */
  lastDatagramAtMs: number[];
  packets: number;
}

const orders = ordersOfChild<SenderOrders>();
const { drones: count, sync } = orders;
const show = benchShow(orders);
const swarm = { count, ids: show.ids, positionsM: new Float32Array(count * 3), colors: new Uint8Array(count * 4) };
const writer = new LdlinkWriter();
const frames = Array.from({ length: orders.frames }, (_, frame) => {
  show.sample(frame / RATE_HZ, swarm.positionsM, swarm.colors);
  markFrame(swarm.colors, frame);
  return writer.frame(swarm, { sync }).map((datagram) => Buffer.from(datagram));
});
const link = await openUdpLink({ host: "127.0.0.1", port: orders.port });
const answer: SenderAnswer = { lastDatagramAtMs: [], packets: 0 };
process.send?.(answer);
await once(process, "message");

const startMs = machineMs();
for (const [frame, datagrams] of frames.entries()) {
  await delay(Math.max(0, startMs + (frame * 1000) / RATE_HZ - machineMs()));
  await link.send(datagrams.slice(0, -1));
  answer.lastDatagramAtMs.push(machineMs());
  await link.send(datagrams.slice(-1));
  answer.packets += datagrams.length;
}
process.send?.(answer);
