import { ApiError } from "#client/index.ts";
import type { FedTimecode, TimecodeFeedState } from "#contract/api/show-control-schemas.ts";
import type { TimecodeReading } from "#formats/timecode/reading.ts";

/** The least time between requests: with a reading, without one, and after a failure. */
const GAP_MS = { reading: 90, idle: 900, failed: 250 };
/** The sequencer's clock is related to ours by the quickest of this many round trips. */
const WINDOW_TRIPS = 50;
/** Trying again cannot mend these. */
const FINAL_STATUSES = [400, 401, 403, 409];

interface Parts {
  send(reading: FedTimecode | undefined): Promise<TimecodeFeedState>;
  now(): number;
  onRefusal(error: ApiError): void;
}

/**
 * Sends the newest reading, one request at a time, stamped on the sequencer's clock so that no delay on the way
 * matters. It has no timer, since a hidden tab's are slowed: each call of `offer` sends what is due.
 */
export class FeedSender {
  /** As of the last request. */
  state: "starting" | "inUse" | "notInUse" | "unanswered" = "starting";
  readonly #parts: Parts;
  #trips: { aheadMs: number; errorMs: number }[] = [];
  #pending: TimecodeReading | undefined;
  #sentAtMs = Number.NEGATIVE_INFINITY;
  #isSending = false;
  #sentTimeS: number | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async offer(reading?: TimecodeReading): Promise<void> {
    this.#pending = reading ?? this.#pending;
    const { send, now, onRefusal } = this.#parts;
    if (this.#isSending || now() - this.#sentAtMs < this.#gapMs()) return;
    this.#isSending = true;
    this.#sentAtMs = now();
    try {
      const { clockMs, isInUse } = await send(this.#takeStamped());
      this.#noteTrip(clockMs);
      this.state = isInUse ? "inUse" : "notInUse";
    } catch (error) {
      this.state = "unanswered";
      if (error instanceof ApiError && FINAL_STATUSES.includes(error.status)) onRefusal(error);
    } finally {
      this.#isSending = false;
    }
    if (this.#gapMs() === 0) await this.offer();
  }

  #gapMs(): number {
    if (this.state === "unanswered") return GAP_MS.failed;
    if (!this.#pending) return GAP_MS.idle;
    // MIDI says only once where it has parked, and no later reading would carry that out.
    return this.#pending.motion === "parked" && this.#pending.timeS !== this.#sentTimeS ? 0 : GAP_MS.reading;
  }

  /** Nothing until a first answer has given the sequencer's clock. */
  #takeStamped(): FedTimecode | undefined {
    const quickest = this.#trips.toSorted((a, b) => a.errorMs - b.errorMs).at(0);
    if (!quickest || !this.#pending) return undefined;
    const { timeS, rate, motion, atMs } = this.#pending;
    this.#pending = undefined;
    this.#sentTimeS = timeS;
    return { timeS, rate, isRunning: motion === "running", atMs: atMs + quickest.aheadMs };
  }

  #noteTrip(clockMs: number): void {
    const errorMs = (this.#parts.now() - this.#sentAtMs) / 2;
    const aheadMs = clockMs - (this.#sentAtMs + errorMs);
    // Trips that this one contradicts are from before a restart, or before a machine slept.
    const agreeing = this.#trips.filter((trip) => Math.abs(trip.aheadMs - aheadMs) <= trip.errorMs + errorMs + 1);
    this.#trips = [...agreeing.slice(1 - WINDOW_TRIPS), { aheadMs, errorMs }];
  }
}
