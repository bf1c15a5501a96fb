// What the two baselines share: each is one process that passes every frame's raw datagrams from UDP to its stations.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { WebSocketServer } from "ws";
import { Opcode } from "#formats/ldlink/format.ts";
import { ordersOfChild } from "../child.ts";

export interface ForwarderAnswer {
  url: string;
  udpPort: number;
}

export const ON_LOOPBACK = { host: "127.0.0.1", port: 0 };

/** Hands each frame to `send`, and tells the parent where the two sockets are. */
export async function forward(server: WebSocketServer, send: (frame: Buffer<ArrayBuffer>) => void): Promise<void> {
  ordersOfChild();
  const udp = createSocket({ type: "udp4", recvBufferSize: 4 * 1024 * 1024 }).bind(0, ON_LOOPBACK.host);
  await Promise.all([once(server, "listening"), once(udp, "listening")]);

  let datagrams: Buffer[] = [];
  udp.on("message", (datagram) => {
    if (datagram[5] !== Opcode.Sync) return void datagrams.push(datagram);
    const frame = Buffer.concat(datagrams);
    datagrams = [];
    send(frame);
  });
  server.on("connection", (station) => station.on("error", () => {}));

  const url = `ws://${ON_LOOPBACK.host}:${(server.address() as AddressInfo).port}/`;
  process.send?.({ url, udpPort: udp.address().port } satisfies ForwarderAnswer);
}
