import { addLoss, type Loss } from "#core/traffic/loss.ts";
import { nameOf, type Origin } from "../network/origin.ts";
import type { Sender } from "./sender.ts";

export const MAX_SENDERS = 128;
/** A sender that has been silent for this long is no longer listed. */
export const SENDER_EXPIRY_MS = 60_000;
const JUNK_RANK = 0;

/** The senders that have been heard lately, bounded in number. */
export class SenderTable {
  readonly #senders = new Map<string, Sender>();
  #latest: Sender | undefined;
  #unlistedLoss: Loss | undefined;
  /** Spares a search of the table for each datagram of thousands of unlisted aircraft. */
  #mayHoldJunk = false;

  get size(): number {
    return this.#senders.size;
  }

  [Symbol.iterator](): IterableIterator<Sender> {
    return this.#senders.values();
  }

  find(origin: Origin): Sender | undefined {
    const latest = this.#latest?.origin;
    if (latest?.port !== origin.port || latest.address !== origin.address) {
      this.#latest = this.#senders.get(nameOf(origin));
    }
    return this.#latest;
  }

  /**
   * MAVLink is read whether its sender is listed or not, so it needs a free slot. An aircraft may also evict a junk
   * sender.
   */
  hasRoomForMavlink(isFromVehicle: boolean): boolean {
    if (this.#senders.size < MAX_SENDERS) return true;
    if (!isFromVehicle) return false;
    this.#mayHoldJunk &&= [...this].some((sender) => rankOf(sender) === JUNK_RANK);
    return this.#mayHoldJunk;
  }

  /**
   * Lists a sender whose first datagram has been read. If that overfills the table, the longest silent of the lowest
   * rank goes, which may be the newcomer: junk never displaces a show.
   */
  add(sender: Sender): void {
    this.#senders.set(sender.name, sender);
    this.#latest = sender;
    this.#mayHoldJunk = true;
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
    this.#senders.delete(sender.name);
    this.#unlistedLoss = addLoss(this.#unlistedLoss, sender.ldlink.readLoss().loss);
    this.#latest = undefined;
  }

  /** The LDLink loss of all senders, those no longer listed included. */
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

/** LDLink ranks above MAVLink, since its frames cannot be put together without a place in the table. */
function rankOf({ hasSentShowData, hasSentTelemetry }: Sender): number {
  if (hasSentShowData) return JUNK_RANK + 2;
  return hasSentTelemetry ? JUNK_RANK + 1 : JUNK_RANK;
}

function mattersLess(a: Sender, b: Sender): boolean {
  return (rankOf(a) - rankOf(b) || a.heardAtMs - b.heardAtMs) < 0;
}
