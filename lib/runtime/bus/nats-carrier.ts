import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { headers, type Msg, type MsgHdrs, type NatsConnection } from "@nats-io/transport-node";
import { messageOf } from "#core/errors/caught.ts";
import { type Subscribed, subscribeWithLimit } from "./backlog-limit.ts";
import type { Carrier, Delivery } from "./carrier.ts";
import { GENERATION_HEADER } from "./generations.ts";
import { type Dialled, dialAny, RETRY_MS, untilLost } from "./nats-dial.ts";
import { remedyFor } from "./nats-remedy.ts";
import { type NatsAccess, type NatsServer, parseServers } from "./nats-servers.ts";
import { PART_HEADER, PartJoiner, splitIntoParts } from "./parts.ts";

/** How long a server may be silent. Leaving it early gains nothing unless there is another. */
const SILENCE_LIMIT_MS = { cluster: 1250, alone: 6000 };
const DEFAULT_MAX_PAYLOAD = 1_048_576;
/** Parts of a megabyte make both the server and the client grow and copy their buffers. */
const PART_BYTES = 250_000;
/** Headers count towards `max_payload`. */
const HEADER_ROOM = 256;

export interface NatsOptions {
  /** `nats://[user:password@]host:port`, or several with commas. */
  url: string;
  access?: NatsAccess | undefined;
  /** Shown in the server's monitoring. */
  name: string;
  /** Told what is wrong and what to do, once in each outage for each remedy. */
  onTrouble?: (message: string) => void;
  onRecovery?: (host: string) => void;
}

interface Listener {
  subject: string;
  onMessage: (message: Msg) => void;
  subscription?: Subscribed | undefined;
}

/** The bus through a NATS server. It can be used at once, and connects, and reconnects for ever, in the background. */
export class NatsCarrier implements Carrier {
  connected = false;
  readonly #options: NatsOptions;
  readonly #listeners = new Set<Listener>();
  readonly #connectListeners: Array<() => void> = [];
  readonly #toldRemedies = new Set<string>();
  /** In the order in which they are tried. */
  #servers: NatsServer[];
  #connection: NatsConnection | undefined;
  #isClosed = false;

  constructor(options: NatsOptions) {
    const servers = parseServers(options.url);
    if (!servers) throw new TypeError("The list of NATS servers cannot be read.");
    this.#servers = servers;
    this.#options = options;
    void this.#stayConnected();
  }

  /** For JetStream. It is another after each outage, and unset during one. */
  get connection(): NatsConnection | undefined {
    return this.connected ? this.#connection : undefined;
  }

  async whenConnected(): Promise<NatsConnection> {
    while (!this.connection) await new Promise<void>((resolve) => this.onConnect(resolve));
    return this.connection;
  }

  send(subject: string, payload: Uint8Array, replyTo?: string, generation?: string): void {
    const connection = this.#connection;
    if (!connection || !this.connected || connection.isClosed()) return;
    const reply = replyTo ? { reply: replyTo } : {};
    const maxBytes = connection.info?.max_payload ?? DEFAULT_MAX_PAYLOAD;
    if (payload.length <= maxBytes - (generation ? HEADER_ROOM : 0)) {
      connection.publish(subject, payload, generation ? { ...reply, headers: headersOf(generation) } : reply);
      return;
    }
    for (const part of splitIntoParts(randomUUID(), payload, Math.min(PART_BYTES, maxBytes - HEADER_ROOM))) {
      const partHeaders = headersOf(generation);
      partHeaders.set(PART_HEADER, part.label);
      connection.publish(subject, part.bytes, { ...reply, headers: partHeaders });
    }
  }

  listen(subject: string, onDelivery: (delivery: Delivery) => void): () => void {
    const joiner = new PartJoiner();
    const listener: Listener = {
      subject,
      onMessage(message) {
        const label = message.headers?.get(PART_HEADER);
        const payload = label ? joiner.add({ label, bytes: message.data }) : message.data;
        const generation = message.headers?.get(GENERATION_HEADER) || undefined;
        if (payload) onDelivery({ payload, replyTo: message.reply || undefined, generation });
      },
    };
    this.#listeners.add(listener);
    this.#subscribe(listener);
    return () => {
      this.#listeners.delete(listener);
      listener.subscription?.unsubscribe();
    };
  }

  onConnect(listener: () => void): void {
    this.#connectListeners.push(listener);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const connection = this.#connection;
    if (!connection) return;
    // A server that hangs must not hold up the exit.
    const timeout = delay(500, null, { ref: false });
    await Promise.race([connection.flush().catch(() => {}), timeout]);
    this.connected = false;
    await Promise.race([connection.close(), timeout]);
  }

  async #stayConnected(): Promise<void> {
    const { name, access = {} } = this.#options;
    while (!this.#isClosed) {
      const dialled = await dialAny(this.#servers, {
        name,
        access,
        isCancelled: () => this.#isClosed,
        onFailure: (server, error) => this.#report(server, error),
      });
      if (dialled) await this.#use(dialled);
      if (!this.#isClosed) await delay(RETRY_MS);
    }
  }

  /** Lasts for as long as one connection does. Reconnecting is left to the caller, so that it has one path. */
  async #use({ server, connection }: Dialled): Promise<void> {
    if (this.#isClosed) return connection.close();
    this.#connection = connection;
    for (const listener of this.#listeners) this.#subscribe(listener);
    this.connected = true;
    if (this.#toldRemedies.size > 0) this.#options.onRecovery?.(server.host);
    this.#toldRemedies.clear();
    for (const listener of this.#connectListeners) listener();

    const reason = await untilLost(
      connection,
      this.#servers.length > 1 ? SILENCE_LIMIT_MS.cluster : SILENCE_LIMIT_MS.alone,
    );
    this.connected = false;
    this.#connection = undefined;
    void connection.close();
    this.#servers = [...this.#servers.filter((other) => other !== server), server];
    this.#report(server, reason);
  }

  #report({ host }: NatsServer, error: unknown): void {
    this.#tell(`Waiting for NATS at ${host} (${messageOf(error).trim()}).`, remedyFor(error));
  }

  #tell(trouble: string, remedy: string): void {
    if (this.#isClosed || this.#toldRemedies.has(remedy)) return;
    this.#toldRemedies.add(remedy);
    this.#options.onTrouble?.(`${trouble} ${remedy}`);
  }

  #subscribe(listener: Listener): void {
    if (!this.#connection || this.#connection.isClosed()) return;
    listener.subscription = subscribeWithLimit(this.#connection, listener.subject, {
      callback: (error, message) => {
        if (error) this.#tell(`NATS refused a subscription (${error.message}).`, remedyFor(error));
        else listener.onMessage(message);
      },
    });
  }
}

function headersOf(generation: string | undefined): MsgHdrs {
  const all = headers();
  if (generation) all.set(GENERATION_HEADER, generation);
  return all;
}
