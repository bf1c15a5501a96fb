import { BroadcastChannel } from "node:worker_threads";
import { type Carrier, type Delivery, INBOX } from "./carrier.ts";

interface Line {
  channel: BroadcastChannel;
  listeners: Set<(delivery: Delivery) => void>;
}

/** The bus between the threads of one process: a `BroadcastChannel` for each subject. */
export class EmbeddedCarrier implements Carrier {
  connected = true;
  readonly #lines = new Map<string, Line>();

  send(subject: string, payload: Uint8Array, replyTo?: string): void {
    if (!this.connected) return;
    const line = this.#line(subject);
    const delivery: Delivery = { payload, replyTo };
    line.channel.postMessage(delivery);
    // A channel does not hear itself, and a subscriber of this same carrier must.
    if (line.listeners.size > 0) setImmediate(deliver, line, delivery);
    else if (subject.startsWith(INBOX)) this.#hangUp(subject);
  }

  listen(subject: string, onDelivery: (delivery: Delivery) => void): () => void {
    if (!this.connected) return () => {};
    const { listeners } = this.#line(subject);
    listeners.add(onDelivery);
    return () => {
      if (listeners.delete(onDelivery) && listeners.size === 0) this.#hangUp(subject);
    };
  }

  onConnect(): void {
    // It is connected from the start, and never again after closing.
  }

  async close(): Promise<void> {
    this.connected = false;
    for (const subject of this.#lines.keys()) this.#hangUp(subject);
  }

  #line(subject: string): Line {
    const known = this.#lines.get(subject);
    if (known) return known;
    const line: Line = { channel: new BroadcastChannel(subject), listeners: new Set() };
    line.channel.onmessage = (event) => deliver(line, (event as { data: Delivery }).data);
    this.#lines.set(subject, line);
    return line;
  }

  #hangUp(subject: string): void {
    const line = this.#lines.get(subject);
    line?.listeners.clear();
    line?.channel.close();
    this.#lines.delete(subject);
  }
}

function deliver(line: Line, delivery: Delivery): void {
  for (const listener of line.listeners) listener(delivery);
}
