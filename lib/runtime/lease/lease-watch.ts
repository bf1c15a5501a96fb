import type { LeaseEntry } from "./lease-key.ts";

/** How long a lease must be seen unchanged before it is taken, by what is known of its holder. */
const UNCHANGED_MS = {
  /** It was killed; or its NATS node was, and then it is back on another within this time. */
  absent: 1250,
  /** It is paused or cut off, or its machine is gone. */
  silent: 500,
  /** It runs, and may only be slow to find JetStream's new leader. */
  answering: 6000,
  /** It has handed over to another, which gets this long to follow. */
  handedOver: 3000,
};
/** Longer than a busy event loop, and than a holder takes to leave a NATS node that hangs. */
const SILENT_AFTER_MS = 3000;
/** Readings further apart than this say nothing of the time between them. */
const LONGEST_GAP_MS = 1000;

/** What came of calling the holder on the bus. `absent` is NATS's word that nobody listens. */
export type Presence = "answered" | "absent" | "unanswered";

/**
 * Judges when a lease may be taken, on this machine's monotonic clock. Only time in which JetStream answered counts,
 * since nobody can renew during an election. A wrong judgement costs a take-over, and never any data.
 */
export class LeaseWatch {
  readonly #me: { epoch: string; folder: string };
  #entry: LeaseEntry | undefined;
  #readAtMs = 0;
  #unchangedSinceMs = 0;
  #presence: Presence | undefined;
  #unansweredMs = 0;

  constructor(me: { epoch: string; folder: string }) {
    this.#me = me;
  }

  /** Unset until the lease has been read. */
  get entry(): LeaseEntry | undefined {
    return this.#entry;
  }

  get isHolderAnswering(): boolean {
    return this.#presence === "answered" && !this.#entry?.holder?.released;
  }

  get isHolderSilent(): boolean {
    return this.#presence === "unanswered" && !this.#entry?.holder?.released;
  }

  /** `entry` is unset if JetStream did not answer. */
  read(entry: LeaseEntry | undefined, atMs: number): void {
    const isUnchanged = entry?.revision === this.#entry?.revision && atMs - this.#readAtMs <= LONGEST_GAP_MS;
    if (!isUnchanged) this.#unchangedSinceMs = atMs;
    if (entry && entry.holder?.epoch !== this.#entry?.holder?.epoch) {
      this.#presence = undefined;
      this.#unansweredMs = 0;
    }
    this.#readAtMs = entry ? atMs : Number.NEGATIVE_INFINITY;
    this.#entry = entry ?? this.#entry;
  }

  /** `waitedMs` is what this call adds to the holder's silence. */
  called(presence: Presence, waitedMs: number): void {
    this.#presence = presence;
    this.#unansweredMs = presence === "answered" ? 0 : this.#unansweredMs + waitedMs;
  }

  get isFree(): boolean {
    return this.#entry !== undefined && this.#readAtMs - this.#unchangedSinceMs >= this.#waitMs(this.#entry);
  }

  #waitMs({ holder }: LeaseEntry): number {
    if (!holder || holder.epoch === this.#me.epoch) return 0;
    if (holder.released) {
      return (holder.released.successor ?? this.#me.epoch) === this.#me.epoch ? 0 : UNCHANGED_MS.handedOver;
    }
    // This one has the folder's lock, so its last run has ended.
    if (this.#presence === "absent" && holder.folder === this.#me.folder) return 0;
    if (this.#unansweredMs >= SILENT_AFTER_MS) return UNCHANGED_MS.silent;
    return this.#presence === "absent" ? UNCHANGED_MS.absent : UNCHANGED_MS.answering;
  }
}
