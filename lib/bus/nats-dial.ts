import { setTimeout as delay } from "node:timers/promises";
import { type ConnectionOptions, connect, credsAuthenticator, type NatsConnection } from "@nats-io/transport-node";
import type { NatsAccess, NatsServer } from "./nats-servers.ts";

const CONNECT_TIMEOUT_MS = 2000;
/** How long a server has to itself before the next is tried as well. One that hangs costs no more than this. */
const HEAD_START_MS = 200;

export interface Dialled {
  server: NatsServer;
  connection: NatsConnection;
}

/** Connects to the first of the servers that answers. If none does, rejects with each one's error, in their order. */
export async function dialAny(servers: NatsServer[], name: string, access: NatsAccess): Promise<Dialled> {
  let winner: Dialled | undefined;
  const attempts: Array<Promise<Dialled>> = [];
  for (const server of servers) {
    const attempt = connect({ name, ...connectionOptions(server, access) }).then((connection) => {
      if (winner) void connection.close();
      winner ??= { server, connection };
      return winner;
    });
    attempts.push(attempt);
    await Promise.race([attempt.catch(() => {}), delay(HEAD_START_MS)]);
    if (winner) break;
  }
  return Promise.any(attempts);
}

/** What to do about the error that a connection failed with. */
export function remedyFor(reason: string): string {
  if (/authoriz|authentic/i.test(reason)) {
    return "Give the credentials that the server expects: --nats-user with SWARMSTAGE_NATS_PASSWORD, SWARMSTAGE_NATS_TOKEN, or --nats-creds.";
  }
  if (/permissions/i.test(reason)) return "Let this NATS user publish and subscribe to the prefix and to _INBOX.>.";
  if (/altnames/i.test(reason)) return "In --nats, call the server by a name that its certificate has.";
  if (/certificate (has expired|is not yet valid)/i.test(reason)) {
    return "Set this machine's clock, or renew the server's certificate.";
  }
  if (/alert|bad certificate/i.test(reason)) {
    return "Give a client certificate that the server trusts, with --nats-cert and --nats-key.";
  }
  if (/certificate/i.test(reason)) return "Give the authority that signed the server's certificate, with --nats-ca.";
  if (/\btls\b/i.test(reason)) return "Turn on TLS in the server, or leave out tls://, --nats-ca and --nats-cert.";
  return "Start nats-server, or correct --nats.";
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
