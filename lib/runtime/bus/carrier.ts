/** The first part of every subject, unless `--prefix` says otherwise. */
export const DEFAULT_PREFIX = "swarmstage";

/** One message as it arrives. */
export interface Delivery {
  payload: Uint8Array;
  /** Where the answer goes, if this is a request. */
  replyTo?: string | undefined;
  /** The sender's, as `generations.ts` writes it. Only NATS carries it: one process cannot hold two generations. */
  generation?: string | undefined;
}

/** Subjects for a single answer begin with this. */
export const INBOX = "_INBOX.";

/** What an adapter does: carry bytes of any size, in order within a subject, to whoever listens at the time. */
export interface Carrier {
  /** While this is false, what is sent is dropped. */
  readonly connected: boolean;
  /** `payload` must own its whole buffer and stay unchanged. */
  send(subject: string, payload: Uint8Array, replyTo?: string, generation?: string): void;
  /** Returns the function that stops listening. */
  listen(subject: string, onDelivery: (delivery: Delivery) => void): () => void;
  /** Calls back after every connection, the first included if it is still to come. */
  onConnect(listener: () => void): void;
  /** Sends what is pending, then lets go of everything. */
  close(): Promise<void>;
}
