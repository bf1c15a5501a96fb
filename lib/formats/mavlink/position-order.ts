import type { PositionKind } from "#proto";
import type { MessageName } from "./messages.ts";
import { type Arrival, LEAD_MS, type Novelty, PAUSE_MS } from "./order/arrival.ts";
import { TimedOrder } from "./order/timed-order.ts";
import { UntimedOrder } from "./order/untimed-order.ts";

/** Separates one aircraft's new messages from duplicates and late copies, over any number of links. */
export class PositionOrder {
  readonly #timed: Array<TimedOrder | undefined> = [];
  readonly #untimed: Array<UntimedOrder | undefined> = [];
  /** The one name that all its links go by, so that they are not taken for senders in conflict. */
  #writer = "";
  #writerAtMs = Number.NEGATIVE_INFINITY;
  #leader = "";
  #slow: { sender: string; atMs: number; othersAtMs: Map<MessageName, number> } | undefined;

  judge(kind: PositionKind, arrival: Arrival): Novelty {
    const { sender, nowMs } = arrival;
    const novelty = this.#orderFor(kind, arrival).judge(arrival);
    if (novelty === "new" || novelty === "restart") {
      const takesOver = novelty === "restart" || nowMs - this.#writerAtMs > 2 * PAUSE_MS;
      if (takesOver) this.#writer = sender;
      if (sender === this.#writer) this.#writerAtMs = nowMs;
      this.#leader = sender;
      if (sender === this.#slow?.sender) this.#slow = undefined;
    } else if (novelty === "late" && sender !== this.#leader) {
      this.#slow = { sender, atMs: nowMs, othersAtMs: this.#slow?.othersAtMs ?? new Map() };
    }
    return novelty;
  }

  /** The sender that a position is attributed to. A router may bring two aircraft with one id. */
  writerOf(novelty: Novelty, sender: string): string {
    if (novelty !== "rival") return this.#writer;
    return sender === this.#writer ? `${sender} #2` : sender;
  }

  /** Whether a message without a position comes over a link that is behind, and has come over another too. */
  isOutdated(name: MessageName, sender: string, nowMs: number): boolean {
    if (this.#slow && nowMs - this.#slow.atMs > PAUSE_MS) this.#slow = undefined;
    const slow = this.#slow;
    if (!slow) return false;
    if (sender === slow.sender) return nowMs - (slow.othersAtMs.get(name) ?? Number.NEGATIVE_INFINITY) <= LEAD_MS;
    slow.othersAtMs.set(name, nowMs);
    return false;
  }

  #orderFor(kind: PositionKind, { clockMs }: Arrival): TimedOrder | UntimedOrder {
    if (clockMs === 0) {
      this.#untimed[kind] ??= new UntimedOrder();
      return this.#untimed[kind];
    }
    this.#timed[kind] ??= new TimedOrder();
    return this.#timed[kind];
  }
}
