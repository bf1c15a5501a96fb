import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";
import { nowMs } from "#core/time/clock.ts";
import type { StationSocket } from "./station.ts";

const FINAL_BINARY = 0x82;
/** In place of a length, these say that it follows in 16 or in 64 bits. */
const LENGTH_16 = 126;
const LENGTH_64 = 127;
/** A console that is followed sends about 30 a second. */
const MESSAGES_PER_WINDOW = 200;
const WINDOW_MS = 1000;

const framed = new WeakMap<Uint8Array, Buffer>();

/**
 * Sends by one plain write of bytes that all stations share, where `ws` would frame the message again for each. `ws`
 * queues nothing of its own while compression is off, so its pongs and closes stay in order with these.
 */
export function stationSocket(webSocket: WebSocket, socket: Duplex): StationSocket {
  return {
    get bufferedAmount() {
      return socket.writableLength;
    },
    send(message) {
      if (webSocket.readyState !== webSocket.OPEN) return;
      let bytes = framed.get(message);
      if (!bytes) {
        bytes = Buffer.concat([headerOf(message.length), message]);
        framed.set(message, bytes);
      }
      socket.write(bytes);
    },
  };
}

/** RFC 6455, section 5.2. A server masks nothing. */
function headerOf(length: number): Uint8Array {
  if (length < LENGTH_16) return Uint8Array.of(FINAL_BINARY, length);
  if (length <= 0xffff) return Uint8Array.of(FINAL_BINARY, LENGTH_16, length >> 8, length);
  return Uint8Array.of(FINAL_BINARY, LENGTH_64, 0, 0, 0, 0, length >> 24, length >> 16, length >> 8, length);
}

/** A station that sends too much is not read for a while, so TCP back-pressure slows it and nothing is lost. */
export function limitMessageRate(socket: WebSocket): void {
  let window = { sinceMs: nowMs(), messages: 0 };
  const count = (): void => {
    if (nowMs() - window.sinceMs >= WINDOW_MS) window = { sinceMs: nowMs(), messages: 0 };
    if (++window.messages !== MESSAGES_PER_WINDOW) return;
    socket.pause();
    setTimeout(() => socket.resume(), WINDOW_MS).unref();
  };
  socket.on("message", count).on("ping", count).on("pong", count);
}
