import { type Arrival, LEAD_MS, PAUSE_MS, Run, type Verdict } from "./arrival.ts";
import { Track } from "./position-history.ts";

/** A clock that gains this much on ours from one position to the next is another clock. */
const LEAP_MS = 15_000;
const JITTER_MS = 2000;
/** After this much silence, old positions that keep coming are a replay. */
const REPLAY_MS = 5000;
/** How long a slow link is waited for to catch up once the quick one has died, or to deliver what a reboot left in it. */
const CATCH_UP_MS = 60_000;

/**
 * Orders one kind of position by the aircraft's own clock. An older one is a late copy if the aircraft was there at
 * that time. Otherwise it comes after a reboot or, if the first clock goes on beside it, from a second aircraft.
 */
export class TimedOrder {
  #track = new Track();
  /** From before the latest restart. */
  #former: { track: Track; untilMs: number } | undefined;
  #onTrack = new Run();
  #offTrack = new Run();
  #sender = "";
  #takenAtMs = Number.NEGATIVE_INFINITY;

  judge(arrival: Arrival): Verdict {
    const verdict = this.#track.length === 0 ? "new" : this.#compare(arrival);
    if (verdict === "restart") {
      this.#former = { track: this.#track, untilMs: arrival.nowMs + CATCH_UP_MS };
      [this.#track, this.#onTrack, this.#offTrack] = [new Track(), new Run(), new Run()];
    }
    if (verdict === "new" || verdict === "restart") {
      this.#track.add(arrival.clockMs, arrival.place);
      this.#sender = arrival.sender;
      this.#takenAtMs = arrival.nowMs;
    }
    return verdict;
  }

  #compare(arrival: Arrival): Verdict {
    const { clockMs, place, sender, nowMs } = arrival;
    const track = this.#track;
    const silentMs = nowMs - this.#takenAtMs;
    const aheadMs = clockMs - track.latestMs;
    if (aheadMs < 0) return this.#compareOlder(arrival, silentMs);
    const isSecondLink = sender !== this.#sender && silentMs <= LEAD_MS;
    if (aheadMs === 0) {
      if (track.isAtLatest(place)) return "repeat";
      if (!isSecondLink) return "new";
      return track.isNearLatest(place) ? "late" : "rival";
    }
    if (aheadMs - silentMs > JITTER_MS && this.#isFromBeforeRestart(arrival)) return "late";
    if (aheadMs - silentMs > LEAP_MS) return "restart";
    return isSecondLink && !track.leadsTo(clockMs, place) ? "rival" : "new";
  }

  #compareOlder(arrival: Arrival, silentMs: number): Verdict {
    const { clockMs, place } = arrival;
    const track = this.#track;
    const isOnTrack = track.holds(clockMs, place);
    const run = isOnTrack ? this.#onTrack : this.#offTrack;
    run.hear(arrival);
    const overlaps = run.overlaps(this.#takenAtMs);
    if (!isOnTrack) {
      if (silentMs > PAUSE_MS) return "restart";
      if (!run.hasLasted) return "late";
      return overlaps && silentMs <= LEAD_MS ? "rival" : "restart";
    }
    if (overlaps) return silentMs > CATCH_UP_MS ? "restart" : "late";
    // An aircraft usually reboots where it stood before.
    const mayBeReboot = track.isNearLatest(place) || clockMs < track.firstMs - JITTER_MS;
    return run.hasLasted && (mayBeReboot || silentMs > REPLAY_MS) ? "restart" : "late";
  }

  #isFromBeforeRestart({ clockMs, place, nowMs }: Arrival): boolean {
    if (this.#former && nowMs > this.#former.untilMs) this.#former = undefined;
    const track = this.#former?.track;
    return track !== undefined && clockMs <= track.latestMs && track.holds(clockMs, place);
  }
}
