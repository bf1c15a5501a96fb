import type { Generation } from "#proto";
import { type Carrier, type Delivery, INBOX } from "./carrier.ts";
import { type Generations, generationFromHeader, generationToHeader } from "./generations.ts";

/** Other makers' backends, as the example does, take any header on an offer to mean that it was split into parts. */
const OFFER_TO_OTHERS = /\.backend\.accept\.(?!(sequencer|simulator)$)[^.]+$/;

/** Marks what is sent with the sender's generation, and drops what arrives from an outdated one. The unmarked passes. */
export class FencedCarrier implements Carrier {
  readonly #inner: Carrier;
  readonly #generations: Generations;
  #header: string | undefined;

  constructor(inner: Carrier, generations: Generations) {
    this.#inner = inner;
    this.#generations = generations;
  }

  get connected(): boolean {
    return this.#inner.connected;
  }

  /** Call before the service sends anything. */
  serveAs(generation: Generation): void {
    this.#header = generationToHeader(generation);
    this.#generations.hear(generation);
  }

  send(subject: string, payload: Uint8Array, replyTo?: string): void {
    this.#inner.send(subject, payload, replyTo, OFFER_TO_OTHERS.test(subject) ? undefined : this.#header);
  }

  listen(subject: string, onDelivery: (delivery: Delivery) => void): () => void {
    let isListening = true;
    const admit = (delivery: Delivery): void => {
      const generation = delivery.generation ? generationFromHeader(delivery.generation) : undefined;
      // Hearing of a higher generation may stop this very service.
      if ((!generation || this.#generations.hear(generation)) && isListening) onDelivery(delivery);
    };
    // An answer is used only after the messages that were read with it, and one of those may outdate it.
    const admitAnswer = (delivery: Delivery): void => queueMicrotask(() => admit(delivery));
    const stop = this.#inner.listen(subject, subject.startsWith(INBOX) ? admitAnswer : admit);
    return () => {
      isListening = false;
      stop();
    };
  }

  onConnect(listener: () => void): void {
    this.#inner.onConnect(listener);
  }

  close(): Promise<void> {
    return this.#inner.close();
  }
}
