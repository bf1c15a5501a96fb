/** An answer that took longer says too little of when it was given. */
const MOST_ROUND_TRIP_MS = 1000;
/** An older status is no news of its drone. */
export const MOST_AGE_MS = 3000;

/** Relates a server's clock to ours, for one connection. */
export class ServerClock {
  /** A status has had a stamp that fits this clock. Until then the stamps may be on another, as a replay's are. */
  datesStatuses = false;
  /** It never expires: a link that lags gives no timely answer, and that is when statuses must be dated. */
  #offsetMs = Number.NaN;

  hear(serverMs: number, askedAtMs: number, nowMs: number): void {
    if (Number.isNaN(serverMs) || nowMs - askedAtMs > MOST_ROUND_TRIP_MS) return;
    this.#offsetMs = serverMs - (askedAtMs + nowMs) / 2;
  }

  /** The age of a status. One from the future shows that the stamps have left this clock, or that it has been set. */
  date(stampMs: number, nowMs: number): number {
    const ageMs = this.ageOf(stampMs, nowMs);
    if (ageMs <= MOST_AGE_MS) this.datesStatuses = ageMs >= -MOST_AGE_MS;
    return ageMs;
  }

  /** How long before `nowMs` the server's clock read `serverMs`. NaN while it has not told its time. */
  ageOf(serverMs: number, nowMs: number): number {
    return nowMs + this.#offsetMs - serverMs;
  }
}
