// What a server says of its whole fleet: the show clock, the start settings and the RTK corrections.
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { PendingBatch } from "../mavlink/batch.ts";
import { type Fields, fieldsOf, listOf, numberOf } from "./json-values.ts";
import type { ServerClock } from "./server-clock.ts";

const UNKNOWN = Number.NaN;
const MOST_CLOCK_S = 32_767;
/** As for MAVLink, corrections have stopped when none has been sent for this long. */
const RTK_WINDOW_S = 5;
const AUTHORISATION = codesOf(TELEMETRY.authorisation);
const SCOPES = new Map<unknown, number>([...Object.entries(AUTHORISATION), [undefined, AUTHORISATION.live]]);

/** It holds for one connection, so nothing outlives the link that told it. */
export class ShowState {
  readonly #serverClock: ServerClock;
  #clock: { timeS: number; isRunning: boolean; serverMs: number; heardAtMs: number } | undefined;
  #authorisation = UNKNOWN;
  #correctedAtMs = UNKNOWN;

  constructor(serverClock: ServerClock) {
    this.#serverClock = serverClock;
  }

  hearClocks({ status }: Fields, nowMs: number): void {
    const { ticks, ticksPerSecond = 1, running, retrievedAt } = fieldsOf(fieldsOf(status).show);
    const timeS = numberOf(ticks) / numberOf(ticksPerSecond);
    if (!Number.isFinite(timeS)) return;
    this.#clock = { timeS, isRunning: running === true, serverMs: numberOf(retrievedAt), heardAtMs: nowMs };
  }

  hearStartSettings({ configuration }: Fields): void {
    const { authorized, authorizationScope } = fieldsOf(fieldsOf(configuration).start);
    if (authorized === true) this.#authorisation = SCOPES.get(authorizationScope) ?? UNKNOWN;
    else this.#authorisation = authorized === false ? AUTHORISATION.none : UNKNOWN;
  }

  /** Older servers list only what the base sent. An empty list, after corrections have flowed, leaves them ageing. */
  hearRtk({ messages, messages_tx: forwarded = messages }: Fields, nowMs: number): void {
    let leastAgeMs = Number.POSITIVE_INFINITY;
    for (const entry of Object.values(fieldsOf(forwarded))) {
      const ageMs = numberOf(listOf(entry)[0], 0, 2 ** 32);
      if (ageMs < leastAgeMs) leastAgeMs = ageMs;
    }
    if (Number.isFinite(leastAgeMs)) this.#correctedAtMs = nowMs - leastAgeMs;
  }

  /** Seconds since the show's start. NaN without a start time, which the server gives as a clock stopped at 0. */
  timeS(atMs: number): number {
    if (!this.#clock) return UNKNOWN;
    const { timeS, isRunning, serverMs, heardAtMs } = this.#clock;
    if (!isRunning) return timeS === 0 ? UNKNOWN : timeS;
    const ageMs = this.#serverClock.datesStatuses ? this.#serverClock.ageOf(serverMs, atMs) : UNKNOWN;
    return timeS + (Number.isNaN(ageMs) ? atMs - heardAtMs : ageMs) / 1000;
  }

  /** Gives each drone the rows that a MAVLink drone would report for itself. */
  addRows(batch: PendingBatch, ids: readonly number[], atMs: number): void {
    const clockS = Math.max(-MOST_CLOCK_S, Math.min(Math.trunc(this.timeS(atMs)), MOST_CLOCK_S));
    const rtkAgeS = Math.floor((atMs - this.#correctedAtMs) / 1000);
    for (const id of ids) {
      batch.add("showClockS", id, clockS);
      batch.add("authorisation", id, this.#authorisation);
      batch.add("rtkAgeS", id, rtkAgeS < RTK_WINDOW_S ? 0 : rtkAgeS);
    }
  }
}
