import type { PositionKind } from "#proto";
import type { MessageName } from "./messages.ts";
import { type Arrival, LEAD_MS, PAUSE_MS, type Verdict } from "./order/arrival.ts";
import { TimedOrder } from "./order/timed-order.ts";
import { UntimedOrder } from "./order/untimed-order.ts";

/** Tells which of one aircraft's messages are news, over however many links they come. */
export class PositionOrder {
  readonly #timed: Array<TimedOrder | undefined> = [];
  readonly #untimed: Array<UntimedOrder | undefined> = [];
  /** The one name that all its links go by, so that they are not taken for senders in conflict. */
  #writer = "";
  #writerAtMs = Number.NEGATIVE_INFINITY;
  #leader = "";
  #slow: { sender: string; atMs: number; othersAtMs: Map<MessageName, number> } | undefined;

  judge(kind: PositionKind, arrival: Arrival): Verdict {
    const { sender, nowMs } = arrival;
    const verdict = this.#orderFor(kind, arrival).judge(arrival);
    if (verdict === "new" || verdict === "restart") {
      const takesOver = verdict === "restart" || nowMs - this.#writerAtMs > 2 * PAUSE_MS;
      if (takesOver || sender === this.#writer) [this.#writer, this.#writerAtMs] = [sender, nowMs];
      this.#leader = sender;
      if (sender === this.#slow?.sender) this.#slow = undefined;
    } else if (verdict === "late" && sender !== this.#leader) {
      this.#slow = { sender, atMs: nowMs, othersAtMs: this.#slow?.othersAtMs ?? new Map() };
    }
    return verdict;
  }

  /** Who a position of this verdict is put down to. A router may bring two aircraft with one id. */
  writerOf(verdict: Verdict, sender: string): string {
    if (verdict !== "rival") return this.#writer;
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
