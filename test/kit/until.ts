import { setTimeout as delay } from "node:timers/promises";

/** `fetch` reports a server that is not there as a `TypeError` too, but with a cause. */
function isMistakeInTest(error: unknown): boolean {
  return error instanceof ReferenceError || (error instanceof TypeError && error.cause === undefined);
}

/** Polls until `read` gives something truthy, and returns it. A refusal or a failed assertion counts as "not yet". */
export async function until<T>(what: string, read: () => T | Promise<T>, timeoutMs = 20_000): Promise<NonNullable<T>> {
  const startMs = performance.now();
  const deadline = startMs + timeoutMs;
  let cause: unknown;
  for (;;) {
    // Judged before the read, so that a process that was starved past the deadline still takes one more look.
    const isLast = performance.now() >= deadline;
    try {
      const value = await read();
      if (value) return value;
    } catch (error) {
      if (isMistakeInTest(error)) throw error;
      cause = error;
    }
    if (isLast) throw new Error(`Gave up waiting for ${what}`, { cause });
    // Each look costs the stage or the page a few milliseconds, so a long wait looks less often.
    await delay(Math.min(20 + (performance.now() - startMs) / 20, 100));
  }
}
