import { addLoss, type Loss } from "../../lib/traffic/loss.ts";
import type { Origin, Sender } from "./sender.ts";

export const MAX_SENDERS = 128;
/** A sender that has been silent for this long is no longer listed. */
export const SENDER_EXPIRY_MS = 60_000;

/** The senders that have been heard lately, bounded in number. */
export class SenderTable {
  readonly #senders = new Map<string, Sender>();
  #latest: Sender | undefined;
  #unlistedLoss: Loss | undefined;

  get size(): number {
    return this.#senders.size;
  }

  [Symbol.iterator](): IterableIterator<Sender> {
    return this.#senders.values();
  }

  find(origin: Origin): Sender | undefined {
    const latest = this.#latest?.origin;
    if (latest?.port !== origin.port || latest.address !== origin.address) {
      this.#latest = this.#senders.get(keyOf(origin));
    }
    return this.#latest;
  }

  /**
   * Lists a sender whose first datagram has been read. If that overfills the table, the longest silent of those that
   * have sent no show data goes, which may be the newcomer: junk never displaces a show.
   */
  add(sender: Sender): void {
    this.#senders.set(keyOf(sender.origin), sender);
    if (this.#senders.size <= MAX_SENDERS) return;
    let least = sender;
    for (const other of this) if (mattersLess(other, least)) least = other;
    this.#retire(least);
  }

  expire(nowMs: number): void {
    for (const sender of this) if (nowMs - sender.heardAtMs >= SENDER_EXPIRY_MS) this.#retire(sender);
  }

  /** Forgets a sender together with its pending frame. */
  discard(sender: Sender): void {
    this.#senders.delete(keyOf(sender.origin));
    this.#unlistedLoss = addLoss(this.#unlistedLoss, sender.ldlink.readLoss().loss);
    this.#latest = undefined;
  }

  /** Of all senders, those no longer listed included. */
  loss(): Loss | undefined {
    let total = this.#unlistedLoss;
    for (const sender of this) total = addLoss(total, sender.ldlink.readLoss().loss);
    return total;
  }

  #retire(sender: Sender): void {
    sender.ldlink.frames.flush();
    this.discard(sender);
  }
}

function keyOf({ address, port }: Origin): string {
  return `${address} ${port}`;
}

function mattersLess(a: Sender, b: Sender): boolean {
  return a.hasSentShowData === b.hasSentShowData ? a.heardAtMs < b.heardAtMs : b.hasSentShowData;
}
