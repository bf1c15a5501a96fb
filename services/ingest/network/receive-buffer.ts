import type { Socket } from "node:dgram";

/** Holds a few frames of the largest fleet. */
export const RECEIVE_BUFFER_BYTES = 4 * 1024 * 1024;
const MIN_RECEIVE_BUFFER_BYTES = 64 * 1024;

/** Returns the size that was granted. */
export function enlargeReceiveBuffer(
  socket: Pick<Socket, "setRecvBufferSize" | "getRecvBufferSize">,
  platform: NodeJS.Platform,
): number {
  for (let bytes = RECEIVE_BUFFER_BYTES; bytes >= MIN_RECEIVE_BUFFER_BYTES; bytes /= 2) {
    try {
      socket.setRecvBufferSize(bytes);
      break;
    } catch {
      // Above its limit macOS refuses, where Linux grants what it can.
    }
  }
  // Linux reports twice what it granted, the other half being its own bookkeeping.
  return Math.floor(socket.getRecvBufferSize() / (platform === "linux" ? 2 : 1));
}
