import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { connect, headers, type Msg, type NatsConnection, type Subscription } from "@nats-io/transport-node";
import type { Carrier, Delivery } from "./carrier.ts";
import { PART_HEADER, PartJoiner, splitIntoParts } from "./parts.ts";

const RETRY_MS = 250;
const DEFAULT_MAX_PAYLOAD = 1_048_576;
/** Parts of a megabyte make both the server and the client grow and copy their buffers. */
const PART_BYTES = 250_000;
/** Headers count towards `max_payload`. */
const HEADER_ROOM = 256;

export interface NatsOptions {
  /** `nats://[user:password@]host:port` */
  url: string;
  /** Shown in the server's monitoring. */
  name: string;
  /** Told once when the server cannot be reached, and with `undefined` when it can again. */
  onTrouble?: (reason: string | undefined) => void;
}

interface Listener {
  subject: string;
  onMessage: (message: Msg) => void;
  subscription?: Subscription | undefined;
}

/** The bus through a NATS server. It can be used at once, and connects, and reconnects for ever, in the background. */
export class NatsCarrier implements Carrier {
  connected = false;
  readonly #options: NatsOptions;
  readonly #listeners = new Set<Listener>();
  readonly #connectListeners: Array<() => void> = [];
  #connection: NatsConnection | undefined;
  #isTroubled = false;
  #isClosed = false;

  constructor(options: NatsOptions) {
    this.#options = options;
    void this.#stayConnected();
  }

  send(subject: string, payload: Uint8Array, replyTo?: string): void {
    const connection = this.#connection;
    if (!connection || !this.connected || connection.isClosed()) return;
    const reply = replyTo ? { reply: replyTo } : {};
    const maxBytes = connection.info?.max_payload ?? DEFAULT_MAX_PAYLOAD;
    if (payload.length <= maxBytes) {
      connection.publish(subject, payload, reply);
      return;
    }
    for (const part of splitIntoParts(randomUUID(), payload, Math.min(PART_BYTES, maxBytes - HEADER_ROOM))) {
      const partHeaders = headers();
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
        if (payload) onDelivery({ payload, replyTo: message.reply || undefined });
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
    if (this.connected) await Promise.race([connection.flush().catch(() => {}), delay(500, null, { ref: false })]);
    this.connected = false;
    await connection.close();
  }

  async #stayConnected(): Promise<void> {
    while (!this.#isClosed) {
      try {
        await this.#runConnection();
      } catch (error) {
        this.#lost(error instanceof Error ? error.message : String(error));
      }
      if (!this.#isClosed) await delay(RETRY_MS);
    }
  }

  /** Lasts for as long as one connection does. Reconnecting is left to the caller, so that it has one path. */
  async #runConnection(): Promise<void> {
    const url = new URL(this.#options.url);
    const [user, pass] = [url.username, url.password].map(decodeURIComponent);
    const connection = await connect({
      servers: url.host,
      name: this.#options.name,
      ...(pass ? { user, pass } : user ? { token: user } : {}),
      reconnect: false,
      timeout: 2000,
      pingInterval: 2000,
      maxPingOut: 3,
    });
    if (this.#isClosed) return connection.close();

    this.#connection = connection;
    for (const listener of this.#listeners) this.#subscribe(listener);
    this.connected = true;
    if (this.#isTroubled) this.#options.onTrouble?.(undefined);
    this.#isTroubled = false;
    for (const listener of this.#connectListeners) listener();

    const error = await connection.closed();
    this.#lost(error?.message ?? "the connection closed");
  }

  #lost(reason: string): void {
    this.connected = false;
    this.#connection = undefined;
    if (!this.#isTroubled && !this.#isClosed) this.#options.onTrouble?.(reason);
    this.#isTroubled = true;
  }

  #subscribe(listener: Listener): void {
    if (!this.#connection || this.#connection.isClosed()) return;
    listener.subscription = this.#connection.subscribe(listener.subject, {
      callback: (error, message) => {
        if (error) this.#options.onTrouble?.(error.message);
        else listener.onMessage(message);
      },
    });
  }
}
