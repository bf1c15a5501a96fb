import { setTimeout as delay } from "node:timers/promises";
import { type ConnectionOptions, connect, credsAuthenticator, type NatsConnection } from "@nats-io/transport-node";
import type { NatsAccess, NatsServer } from "./nats-servers.ts";

export const RETRY_MS = 250;
const CONNECT_TIMEOUT_MS = 2000;
/** How long a server is tried alone before the next is tried too. One that hangs costs no more than this. */
const HEAD_START_MS = 200;
const TICK_MS = 250;

export interface Dialled {
  server: NatsServer;
  connection: NatsConnection;
}

export interface Dialling {
  name: string;
  access: NatsAccess;
  isCancelled(): boolean;
  onFailure(server: NatsServer, error: unknown): void;
}

/**
 * Connects to the first of the servers that answers, however long that takes; unset if cancelled. Each is tried at its
 * own pace, so that one which hangs, or whose name no DNS answers for, holds up no other.
 */
export function dialAny(servers: NatsServer[], dialling: Dialling): Promise<Dialled | undefined> {
  const { name, access, isCancelled, onFailure } = dialling;
  let hasWinner = false;
  const isOver = (): boolean => hasWinner || isCancelled();
  return new Promise((resolve) => {
    const keepTrying = async (server: NatsServer, rank: number): Promise<void> => {
      if (rank > 0) await delay(rank * HEAD_START_MS);
      while (!isOver()) {
        try {
          const connection = await connect({ name, ...connectionOptions(server, access) });
          if (isOver()) return await connection.close();
          hasWinner = true;
          return resolve({ server, connection });
        } catch (error) {
          if (!isOver()) onFailure(server, error);
          await delay(RETRY_MS);
        }
      }
    };
    void Promise.all(servers.map(keepTrying)).then(() => resolve(undefined));
  });
}

function connectionOptions(server: NatsServer, { login, tls }: NatsAccess): ConnectionOptions {
  const given = server.login ?? login;
  // Without `host`, Node would look for "localhost" in the certificate of a server that is named by its address.
  const secured = { ...tls, host: server.hostname };
  return {
    servers: server.host,
    ...(given && "creds" in given ? { authenticator: credsAuthenticator(Buffer.from(given.creds)) } : given),
    ...(tls || server.needsTls ? { tls: secured } : {}),
    reconnect: false,
    ignoreClusterUpdates: true,
    timeout: CONNECT_TIMEOUT_MS,
  };
}

/**
 * Resolves, to the reason, once the connection has closed or its server has been silent for `limitMs`.
 *
 * The client's own pings will not do. They wait behind a backlog of frames, and after them it closes only once it has
 * written all that is pending, which a server that hangs never lets it. Silence is counted in ticks, so that a pause of
 * this thread is not blamed on the server.
 */
export function untilLost(connection: NatsConnection, limitMs: number): Promise<Error> {
  return new Promise((resolve) => {
    let silentTicks = 0;
    let seenMessages = 0;
    const heard = (): void => {
      silentTicks = 0;
    };
    const timer = setInterval(() => {
      const { inMsgs } = connection.stats();
      if (inMsgs !== seenMessages) heard();
      else if (++silentTicks * TICK_MS >= limitMs) end(new Error("it stopped answering"));
      else connection.flush().then(heard, () => {});
      seenMessages = inMsgs;
    }, TICK_MS).unref();
    const end = (reason: Error): void => {
      clearInterval(timer);
      resolve(reason);
    };
    void connection.closed().then((error) => end(error || new Error("the connection closed")));
  });
}
