// What a shared network does to a stage. Everything here goes to the loopback ports of a stage that the caller started.
import { randomBytes } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { WebSocket } from "ws";
import { connect } from "#client/index.ts";
import { until } from "./until.ts";

const JUNK_TICK_MS = 5;
/** Catching up all at once would starve the rest of a thread that is already late. */
const LARGEST_BURST = 200;

async function openStream(url: string): Promise<WebSocket> {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/v1/stream`);
  await once(socket, "open");
  return socket.on("error", () => {});
}

/** Stations that connect and never read. Resolves to what drops them. */
export async function openDeafStations(url: string, count: number): Promise<() => void> {
  const sockets = await Promise.all(Array.from({ length: count }, () => openStream(url)));
  for (const socket of sockets) socket.pause();
  return () => {
    for (const socket of sockets) socket.terminate();
  };
}

/** Stations that all connect in one instant, and leave once each has been sent a message larger than `bytes`. */
export async function rushIn(url: string, count: number, bytes: number): Promise<void> {
  const visit = async (): Promise<void> => {
    const socket = new WebSocket(`${url.replace("http", "ws")}/api/v1/stream`);
    await new Promise((resolve, reject) => {
      socket.on("message", (message: Buffer) => message.length > bytes && resolve(undefined));
      socket.on("error", reject).on("close", () => reject(new Error("A station was dropped before it had the swarm.")));
    });
    socket.terminate();
  };
  await Promise.all(Array.from({ length: count }, visit));
}

/** A station that decodes until it has had this many frames, and leaves. */
export async function visit(url: string, frames: number): Promise<void> {
  const station = await connect(url, { layers: ["plan"] });
  let seen = 0;
  station.on("frame", () => seen++);
  await until("a visitor's frames", () => seen >= frames).finally(() => station.close());
}

/** Noise, and packets that only begin as LDLink or MAVLink do. Returns what stops it, which gives the number sent. */
export function sendJunk(port: number, packetsPerS: number): () => number {
  const beginnings = [[], [0x4c, 0x44, 0x4c, 0x4b, 1, 0x30, 0, 0, 0, 0xff, 0xff], [0xfd], [0xfe]];
  const packets = Array.from({ length: 256 }, (_, index) =>
    Buffer.concat([Buffer.from(beginnings[index % beginnings.length]), randomBytes(1 + index * 2)]),
  );
  const socket = createSocket("udp4").on("error", () => {});
  socket.bind(0, "127.0.0.1");
  const startMs = performance.now();
  let sent = 0;
  const timer = setInterval(() => {
    const due = ((performance.now() - startMs) * packetsPerS) / 1000;
    const end = Math.min(due, sent + LARGEST_BURST);
    for (; sent < end; sent++) socket.send(packets[sent % packets.length], port, "127.0.0.1");
  }, JUNK_TICK_MS);
  return () => {
    clearInterval(timer);
    socket.close();
    return sent;
  };
}

/** Resolves to the status of a request with this large a body, or to "closed" if it was cut off while sending. */
export function sendOversizedRequest(url: string, bytes: number): Promise<number | "closed"> {
  const request = { method: "PATCH", headers: { "content-type": "application/json" }, body: Buffer.alloc(bytes, " ") };
  return fetch(`${url}/api/v1/config`, request).then(
    async (response) => {
      await response.body?.cancel();
      return response.status;
    },
    () => "closed" as const,
  );
}

/** Resolves to the code with which the gateway closes a stream that is sent this large a message. */
export async function sendOversizedMessage(url: string, bytes: number): Promise<number> {
  const socket = await openStream(url);
  socket.send(Buffer.alloc(bytes));
  return new Promise((resolve) => socket.once("close", resolve));
}
