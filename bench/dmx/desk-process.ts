// A lighting desk in which every slot changes at every frame. Asked, it stops and says what it has sent.

import { setTimeout as delay } from "node:timers/promises";
import { artDmx, sacn } from "#kit/dmx.ts";
import { openUdpLink } from "#runtime/network/udp-link.ts";
import { machineMs, ordersOfChild } from "../child.ts";

export interface DeskOrders {
  artnetPort: number;
  sacnPort: number;
  /** Half go by each protocol. */
  universes: number;
  rateHz: number;
}

export interface DeskAnswer {
  packets: number;
  frames: number;
  lastLevel: number;
}

const { artnetPort, sacnPort, universes, rateHz } = ordersOfChild<DeskOrders>();
const artnet = await openUdpLink({ host: "127.0.0.1", port: artnetPort });
const acn = await openUdpLink({ host: "127.0.0.1", port: sacnPort });
const levels = new Uint8Array(512);
// Made once, since the desk shares the machine with what is measured.
const artnetPackets = Array.from({ length: universes / 2 }, (_, index) => artDmx(index, levels));
const sacnPackets = artnetPackets.map((_, index) => sacn(universes / 2 + index + 1, levels));
let isSending = true;
process.once("message", () => (isSending = false));

const startMs = machineMs();
let frames = 0;
while (isSending) {
  frames++;
  for (const packet of artnetPackets) packet.fill(frames, 18)[12] = (frames % 255) + 1;
  for (const packet of sacnPackets) packet.fill(frames, 126)[111] = frames;
  await Promise.all([artnet.send(artnetPackets), acn.send(sacnPackets)]);
  await delay(Math.max(0, startMs + (1000 * frames) / rateHz - machineMs()));
}
process.send?.({ packets: frames * universes, frames, lastLevel: frames % 256 } satisfies DeskAnswer);
