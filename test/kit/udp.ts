import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import { onTestFinished } from "vitest";

/** A socket on loopback that is closed when the test ends, if not before. */
export async function holdPort(port = 0, address = "127.0.0.1"): Promise<{ socket: Socket; port: number }> {
  const socket = createSocket("udp4");
  onTestFinished(() => socket[Symbol.asyncDispose]());
  await once(socket.bind(port, address), "listening");
  return { socket, port: socket.address().port };
}
