import { type Arrival, LEAD_MS, type Novelty, PAUSE_MS, Run } from "./arrival.ts";
import { PositionHistory } from "./position-history.ts";

/** If the aircraft's clock gains this much on ours between two positions, it has been reset. */
const LEAP_MS = 15_000;
const JITTER_MS = 2000;
/** After this much silence, old positions that keep coming are a replay. */
const REPLAY_MS = 5000;
/**
 * How long a slow link is waited for to catch up once the quick one has died, or to deliver what a reboot left in it.
 */
const CATCH_UP_MS = 60_000;

/**
 * Orders one kind of position by the aircraft's own clock. An older one is a late copy if the aircraft was there at
 * that time. Otherwise it comes after a reboot or, if the first clock goes on beside it, from a second aircraft.
 */
export class TimedOrder {
  #history = new PositionHistory();
  /** From before the latest restart. */
  #former: { history: PositionHistory; untilMs: number } | undefined;
  #onPath = new Run();
  #offPath = new Run();
  #sender = "";
  #takenAtMs = Number.NEGATIVE_INFINITY;

  judge(arrival: Arrival): Novelty {
    const novelty = this.#history.length === 0 ? "new" : this.#compare(arrival);
    if (novelty === "restart") {
      this.#former = { history: this.#history, untilMs: arrival.nowMs + CATCH_UP_MS };
      [this.#history, this.#onPath, this.#offPath] = [new PositionHistory(), new Run(), new Run()];
    }
    if (novelty === "new" || novelty === "restart") {
      this.#history.add(arrival.clockMs, arrival.place);
      this.#sender = arrival.sender;
      this.#takenAtMs = arrival.nowMs;
    }
    return novelty;
  }

  #compare(arrival: Arrival): Novelty {
    const { clockMs, place, sender, nowMs } = arrival;
    const history = this.#history;
    const silentMs = nowMs - this.#takenAtMs;
    const aheadMs = clockMs - history.latestMs;
    if (aheadMs < 0) return this.#compareOlder(arrival, silentMs);
    const isSecondLink = sender !== this.#sender && silentMs <= LEAD_MS;
    if (aheadMs === 0) {
      if (history.isAtLatest(place)) return "repeat";
      if (!isSecondLink) return "new";
      return history.isNearLatest(place) ? "late" : "rival";
    }
    if (aheadMs - silentMs > JITTER_MS && this.#isFromBeforeRestart(arrival)) return "late";
    if (aheadMs - silentMs > LEAP_MS) return "restart";
    return isSecondLink && !history.leadsTo(clockMs, place) ? "rival" : "new";
  }

  #compareOlder(arrival: Arrival, silentMs: number): Novelty {
    const { clockMs, place } = arrival;
    const history = this.#history;
    const isOnPath = history.holds(clockMs, place);
    const run = isOnPath ? this.#onPath : this.#offPath;
    run.hear(arrival);
    const overlaps = run.overlaps(this.#takenAtMs);
    if (!isOnPath) {
      if (silentMs > PAUSE_MS) return "restart";
      if (!run.hasLasted) return "late";
      return overlaps && silentMs <= LEAD_MS ? "rival" : "restart";
    }
    if (overlaps) return silentMs > CATCH_UP_MS ? "restart" : "late";
    // An aircraft usually reboots where it stood before.
    const mayBeReboot = history.isNearLatest(place) || clockMs < history.firstMs - JITTER_MS;
    return run.hasLasted && (mayBeReboot || silentMs > REPLAY_MS) ? "restart" : "late";
  }

  #isFromBeforeRestart({ clockMs, place, nowMs }: Arrival): boolean {
    if (this.#former && nowMs > this.#former.untilMs) this.#former = undefined;
    const history = this.#former?.history;
    return history !== undefined && clockMs <= history.latestMs && history.holds(clockMs, place);
  }
}
