// A port from `listen(0)` is anybody's again as soon as it is closed, so a server that restarts on it may find it taken,
// and a sender that outlives its stage may reach another test's. These ports lie below those that the system hands out.
import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

const FIRST_PORT = 20_000;
const PORTS = 6_000;

/** A TCP and UDP port on loopback that is free, and that no other test is given while this process lives. */
export async function freePort(): Promise<number> {
  for (let tries = 0; tries < PORTS; tries++) {
    const port = FIRST_PORT + randomInt(PORTS);
    if ((await claim(port)) && (await isFree(port))) return port;
  }
  throw new Error(`No port from ${FIRST_PORT} to ${FIRST_PORT + PORTS - 1} is free.`);
}

/** Listening on the port's twin is a lock that every process sees, and that ends with its holder. */
function claim(port: number): Promise<boolean> {
  return opens(
    createServer()
      .listen(port + PORTS, "127.0.0.1")
      .unref(),
  );
}

async function isFree(port: number): Promise<boolean> {
  const sockets = [createServer().listen(port, "127.0.0.1"), createSocket("udp4").bind(port, "127.0.0.1")];
  const opened = await Promise.all(sockets.map(opens));
  await Promise.all(sockets.map((socket) => new Promise<unknown>((resolve) => socket.close(() => resolve(null)))));
  return opened.every(Boolean);
}

function opens(socket: NodeJS.EventEmitter): Promise<boolean> {
  return once(socket, "listening").then(
    () => true,
    () => false,
  );
}
