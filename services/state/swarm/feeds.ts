import type { DemoClock, Mode } from "#proto";
import { FeedTiming } from "./feed-timing.ts";

const MAX_FEEDS = 16;
/** Short enough that a feed whose drones have a new sender is dropped before a station shows it as stale. */
const OVERDUE_MS = 250;

export interface FeedState {
  mode: Mode;
  timing: Pick<FeedTiming, "sampledAtMs" | "intervalMs">;
  demo?: { drones: number; startedAtMs: number };
}

/** A feed for each sender, so that one that freezes is stale even while another goes on. */
export class Feeds {
  readonly #bySender = new Map<string, FeedState & { timing: FeedTiming }>();

  [Symbol.iterator](): IterableIterator<FeedState> {
    return this.#bySender.values();
  }

  has(mode: Mode): boolean {
    for (const feed of this) if (feed.mode === mode) return true;
    return false;
  }

  sample(sender: string, mode: Mode, atMs: number, clock?: DemoClock): void {
    const known = this.#bySender.get(sender);
    const feed = known ?? { mode, timing: new FeedTiming(atMs) };
    // Kept in order of their last data.
    this.#bySender.delete(sender);
    this.#bySender.set(sender, feed);
    known?.timing.sample(atMs);
    if (clock) {
      // The frame that was delayed least tells best, and a steady start keeps the cameras from shaking.
      const startedAtMs = Math.min(feed.demo?.startedAtMs ?? Infinity, atMs - clock.timeS * 1000);
      feed.demo = { drones: clock.drones, startedAtMs };
    }
    if (this.#bySender.size <= MAX_FEEDS) return;
    const [oldest] = this.#bySender.keys();
    this.#bySender.delete(oldest);
  }

  /**
   * Drops the overdue feeds whose data is no longer on stage, because their drones are lost or have a new sender. The
   * last one to give data stays, to say how old the picture is. Returns whether any went.
   */
  retire(nowMs: number, isOnStage: (sampledAtMs: number) => boolean): boolean {
    const before = this.#bySender.size;
    for (const [sender, { timing }] of [...this.#bySender].slice(0, -1)) {
      const isOverdue = nowMs > timing.sampledAtMs + timing.intervalMs + OVERDUE_MS;
      if (isOverdue && !isOnStage(timing.sampledAtMs)) this.#bySender.delete(sender);
    }
    return this.#bySender.size < before;
  }

  clear(): void {
    this.#bySender.clear();
  }
}
