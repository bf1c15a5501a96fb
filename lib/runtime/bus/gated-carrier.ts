import type { Carrier, Delivery } from "./carrier.ts";

interface Listener {
  subject: string;
  onDelivery: (delivery: Delivery) => void;
  stop?: (() => void) | undefined;
}

/** A wrapper around another carrier that appears disconnected unless it is open. It starts closed. */
export class GatedCarrier implements Carrier {
  readonly #inner: Carrier;
  readonly #listeners = new Set<Listener>();
  readonly #connectListeners: Array<() => void> = [];
  #isOpen = false;

  constructor(inner: Carrier) {
    this.#inner = inner;
    inner.onConnect(() => this.#announce());
  }

  get connected(): boolean {
    return this.#isOpen && this.#inner.connected;
  }

  open(): void {
    this.#isOpen = true;
    for (const listener of this.#listeners) listener.stop = this.#inner.listen(listener.subject, listener.onDelivery);
    this.#announce();
  }

  send(subject: string, payload: Uint8Array, replyTo?: string): void {
    if (this.#isOpen) this.#inner.send(subject, payload, replyTo);
  }

  listen(subject: string, onDelivery: (delivery: Delivery) => void): () => void {
    const stop = this.#isOpen ? this.#inner.listen(subject, onDelivery) : undefined;
    const listener: Listener = { subject, onDelivery, stop };
    this.#listeners.add(listener);
    return () => {
      if (this.#listeners.delete(listener)) listener.stop?.();
    };
  }

  onConnect(listener: () => void): void {
    this.#connectListeners.push(listener);
  }

  /** The other carrier stays as it is. */
  async close(): Promise<void> {
    this.#isOpen = false;
    for (const { stop } of this.#listeners) stop?.();
    this.#listeners.clear();
  }

  #announce(): void {
    if (this.connected) for (const listener of this.#connectListeners) listener();
  }
}
