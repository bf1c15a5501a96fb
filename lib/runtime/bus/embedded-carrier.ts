import { BroadcastChannel } from "node:worker_threads";
import { type Carrier, type Delivery, INBOX } from "./carrier.ts";

interface Topic {
  channel: BroadcastChannel;
  listeners: Set<(delivery: Delivery) => void>;
}

/** The bus between the threads of one process: a `BroadcastChannel` for each subject. */
export class EmbeddedCarrier implements Carrier {
  connected = true;
  readonly #topics = new Map<string, Topic>();

  send(subject: string, payload: Uint8Array, replyTo?: string): void {
    if (!this.connected) return;
    const topic = this.#topic(subject);
    const delivery: Delivery = { payload, replyTo };
    topic.channel.postMessage(delivery);
    // A channel does not hear itself, and a subscriber of this same carrier must.
    if (topic.listeners.size > 0) setImmediate(deliver, topic, delivery);
    else if (subject.startsWith(INBOX)) this.#closeTopic(subject);
  }

  listen(subject: string, onDelivery: (delivery: Delivery) => void): () => void {
    if (!this.connected) return () => {};
    const { listeners } = this.#topic(subject);
    listeners.add(onDelivery);
    return () => {
      if (listeners.delete(onDelivery) && listeners.size === 0) this.#closeTopic(subject);
    };
  }

  onConnect(): void {
    // It is connected from the start, and never again after closing.
  }

  async close(): Promise<void> {
    this.connected = false;
    for (const subject of this.#topics.keys()) this.#closeTopic(subject);
  }

  #topic(subject: string): Topic {
    const known = this.#topics.get(subject);
    if (known) return known;
    const topic: Topic = { channel: new BroadcastChannel(subject), listeners: new Set() };
    topic.channel.onmessage = (event) => deliver(topic, (event as { data: Delivery }).data);
    this.#topics.set(subject, topic);
    return topic;
  }

  #closeTopic(subject: string): void {
    const topic = this.#topics.get(subject);
    topic?.listeners.clear();
    topic?.channel.close();
    this.#topics.delete(subject);
  }
}

function deliver(topic: Topic, delivery: Delivery): void {
  for (const listener of topic.listeners) listener(delivery);
}
