import type { WebSocket } from "ws";
import { nowMs } from "#core/time/clock.ts";

/** A console that is followed sends about 30 a second. */
const MESSAGES_PER_WINDOW = 200;
const WINDOW_MS = 1000;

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
