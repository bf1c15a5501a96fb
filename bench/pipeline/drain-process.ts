// Stations that only drain: they throw away the socket's bytes unparsed, which is kindest to whoever sends the most.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { ordersOfChild } from "../child.ts";

/** What a station must offer, and then say in under 126 bytes, before it is sent frames. */
export interface Greeting {
  protocol: string;
  text: string;
}

export interface DrainOrders {
  url: string;
  stations: number;
  greeting?: Greeting | undefined;
}

export interface DrainAnswer {
  /** What each station has received so far. */
  bytes: number[];
}

const { url, stations, greeting } = ordersOfChild<DrainOrders>();
const { hostname, host, port, pathname } = new URL(url);
const buffer = Buffer.alloc(256 * 1024);
const answer: DrainAnswer = { bytes: [] };

for (let station = 0; station < stations; station++) {
  const callback = (length: number): boolean => {
    answer.bytes[station] = (answer.bytes[station] ?? 0) + length;
    if (answer.bytes[station] === length) socket.emit("answered");
    return true;
  };
  const socket = connect({ host: hostname, port: Number(port), onread: { buffer, callback } });
  const key = randomBytes(16).toString("base64");
  socket.write(
    `GET ${pathname} HTTP/1.1\r\nHost: ${host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
      (greeting ? `Sec-WebSocket-Protocol: ${greeting.protocol}\r\n` : "") +
      `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${key}\r\n\r\n`,
  );
  await once(socket, "answered");
  // A whole text frame, under a mask of zeros.
  if (greeting)
    socket.write(Buffer.from([0x81, 0x80 | greeting.text.length, 0, 0, 0, 0, ...Buffer.from(greeting.text)]));
}
process.on("message", () => process.send?.(answer));
process.send?.(answer);
