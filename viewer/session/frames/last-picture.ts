import type { Problem } from "#client/index.ts";
import { type Feed, type Frame, isStale } from "#contract/stream/frame.ts";

/** A service that has died is named in a problem within this time, and the stage may empty before that. */
const FAULT_KNOWN_MS = 4000;

/**
 * Decides when the picture is kept: from when all its data is stale until fresh data comes, or until the stage is
 * cleared on purpose. Times are on the gateway's clock.
 */
export class LastPicture {
  isKept = false;
  /** Those of the last fresh frame; empty if it had no drones. */
  #feeds: Feed[] = [];
  /** The connection or a service has failed since that frame, which explains an empty stage. */
  #hadFault = false;
  #emptySinceMs: number | undefined;
  #stateEpoch: string | undefined;

  see({ feeds, count, timeMs }: Pick<Frame, "feeds" | "count" | "timeMs">): void {
    if (feeds.some((feed) => !isStale(feed, timeMs))) {
      this.#forget();
      if (count > 0) this.#feeds = feeds.map((feed) => ({ ...feed }));
      return;
    }
    this.review(timeMs);
    if (feeds.length > 0) this.#emptySinceMs = undefined;
    else if (this.isKept) this.#emptySinceMs ??= timeMs;
    // The data was fresh to the end, so a show was stopped or the drones were cleared.
    else this.#forget();
  }

  /** State may restart too quickly to be named in a problem. */
  seeStatus({ problems, epoch }: { problems: Pick<Problem, "code">[]; epoch: string }): void {
    const hasRestarted = epoch !== (this.#stateEpoch ?? epoch);
    this.#hadFault ||= hasRestarted || problems.some(({ code }) => code === "serviceDown");
    this.#stateEpoch = epoch;
  }

  /** At once, since a server may be back, and empty, before slow data is overdue. */
  noteDisconnection(): void {
    this.#hadFault = true;
    this.isKept = this.#feeds.length > 0;
  }

  review(nowMs: number): void {
    // It stays set, since a gateway that returns may have another clock.
    this.isKept ||= this.#feeds.length > 0 && this.#feeds.every((feed) => isStale(feed, nowMs));
    if (!this.#hadFault && nowMs - (this.#emptySinceMs ?? nowMs) > FAULT_KNOWN_MS) this.#forget();
  }

  #forget(): void {
    this.isKept = this.#hadFault = false;
    this.#feeds = [];
    this.#emptySinceMs = undefined;
  }
}
