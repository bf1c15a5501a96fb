import { randomUUID } from "node:crypto";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { INBOX } from "./carrier.ts";

/** A confirmation this recent is not asked for again. */
const FRESH_MS = 100;
const TIMEOUT_IN_INBOX = /\.within\.(\d{1,9})$/;

/** How long the sender of a request waits for its answer. */
export interface Deadline {
  /** Rejects with a 503 unless the sender still waits. Call it after any queue or slow step, before the effect. */
  confirm(): Promise<void>;
}

/** For a service's own work, and for a program that states none. */
export const NO_DEADLINE: Deadline = { confirm: async () => {} };

export function tooLate(): RequestFailure {
  return new RequestFailure(503, runtimeMessages.requestTooLate());
}

/** A reply subject that states its request's time-out, as `bus.proto` describes. */
export function inboxWithin(timeoutMs: number): string {
  return `${INBOX}${randomUUID()}.within.${Math.ceil(timeoutMs)}`;
}

/**
 * The sender is asked how long it will still wait, and that is counted from the moment of asking. So no two clocks are
 * compared, and a sender that gave up early, as when the bus hung, is noticed too. `askLeftMs` gives 0 for no answer.
 */
export function deadlineOf(replyTo: string, askLeftMs: (timeoutMs: number) => Promise<number>): Deadline {
  const stated = TIMEOUT_IN_INBOX.exec(replyTo);
  if (!stated) return NO_DEADLINE;
  let askedAtMs = Number.NEGATIVE_INFINITY;
  let endMs = nowMs() + Number(stated[1]);
  return {
    async confirm() {
      if (nowMs() - askedAtMs > FRESH_MS && nowMs() < endMs) {
        askedAtMs = nowMs();
        endMs = askedAtMs + (await askLeftMs(endMs - askedAtMs));
      }
      if (nowMs() >= endMs) throw tooLate();
    },
  };
}
