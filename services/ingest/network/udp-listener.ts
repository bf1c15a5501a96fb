import type { Socket } from "node:dgram";
import type { Origin } from "./origin.ts";

/** Holds a few frames of the largest fleet. */
export const RECEIVE_BUFFER_BYTES = 4 * 1024 * 1024;
const MIN_RECEIVE_BUFFER_BYTES = 64 * 1024;

export interface UdpListener {
  address: string;
  port: number;
  /** What the kernel granted. */
  receiveBufferBytes: number;
  /** Starts handing over datagrams. Call it without awaiting anything first, or some may be missed. */
  onDatagram(listener: (datagram: Uint8Array, origin: Origin) => void): void;
  send(datagram: Uint8Array, to: Origin): void;
  close(): Promise<void>;
}

/** Takes over a bound socket. */
export function listenOn(socket: Socket, onError: (error: unknown) => void): UdpListener {
  socket.on("error", onError);
  const bound = socket.address();
  return {
    address: bound.address,
    port: bound.port,
    receiveBufferBytes: enlargeReceiveBuffer(socket, process.platform),
    onDatagram: (listener) => void socket.on("message", listener),
    send(datagram, to) {
      // A sender that wants no answer may state port 0, for which `send` throws.
      if (to.port !== 0) socket.send(datagram, to.port, to.address, (error) => error && onError(error));
    },
    close: () => new Promise((resolve) => socket.close(resolve)),
  };
}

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
