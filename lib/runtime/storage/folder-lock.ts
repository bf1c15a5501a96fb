import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdir, realpath, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { codeOf } from "#core/errors/caught.ts";
import { UserError } from "#core/errors/user-error.ts";

/** A service that is restarted may find its last run still ending. */
const TRIES = 20;
const RETRY_MS = 100;

/**
 * Claims a folder for as long as this thread lives, or throws a `UserError`. A second writer would take the first one's
 * open files for the remains of a crash. The claim is a listening socket, which unlike a file cannot outlive `kill -9`.
 */
export async function lockFolder(path: string): Promise<void> {
  // A folder that cannot be made is reported when something is to be stored in it.
  const realPath = await mkdir(path, { recursive: true })
    .then(() => realpath(path))
    .catch(() => path);
  const address = addressOf(`swarmstage-${createHash("sha256").update(realPath).digest("hex").slice(0, 24)}`);
  for (let tries = 0; tries < TRIES; tries++) {
    if (await listenAt(address)) return;
    if (address.endsWith(".sock") && !(await isAnswered(address))) await rm(address, { force: true });
    else await delay(RETRY_MS);
  }
  throw new UserError(`Another Swarmstage is using ${path}. Stop it, or choose another folder with --data-dir.`);
}

/** Linux and Windows have names that vanish with their owner. Elsewhere it is a file, which nobody answers if stale. */
function addressOf(name: string): string {
  if (process.platform === "linux") return `\0${name}`;
  return process.platform === "win32" ? `\\\\.\\pipe\\${name}` : join(tmpdir(), `${name}.sock`);
}

/** False only if the address is taken: a system that forbids such sockets must not keep the service from running. */
function listenAt(address: string): Promise<boolean> {
  const server = createServer((socket) => socket.destroy()).unref();
  return once(server.listen(address), "listening").then(
    () => true,
    (error: unknown) => codeOf(error) !== "EADDRINUSE",
  );
}

function isAnswered(address: string): Promise<boolean> {
  const socket = connect(address);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
