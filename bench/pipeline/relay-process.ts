// The baseline: one process that passes each frame's raw datagrams from UDP to every WebSocket, and does nothing else.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import { Opcode } from "../../lib/ldlink/format.ts";
import { ordersOfChild } from "../child.ts";

export interface RelayAnswer {
  url: string;
  udpPort: number;
}

ordersOfChild();
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
const udp = createSocket({ type: "udp4", recvBufferSize: 4 * 1024 * 1024 }).bind(0, "127.0.0.1");
await Promise.all([once(server, "listening"), once(udp, "listening")]);

let datagrams: Buffer[] = [];
udp.on("message", (datagram) => {
  if (datagram[5] !== Opcode.Sync) return void datagrams.push(datagram);
  const frame = Buffer.concat(datagrams);
  datagrams = [];
  for (const station of server.clients) station.send(frame);
});
server.on("connection", (station) => station.on("error", () => {}).send(new Uint8Array()));

const url = `ws://127.0.0.1:${(server.address() as AddressInfo).port}/`;
process.send?.({ url, udpPort: udp.address().port } satisfies RelayAnswer);
