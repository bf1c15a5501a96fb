import { useEffect, useState } from "preact/hooks";
import { type Link, TICK_MS } from "./link.ts";

export type Reading<Value> = { value: Value } | { failure: unknown };

/** Each failed request logs an error in the browser's console, so retries are slow. */
const RETRY_AFTER_MS = 5000;

/**
 * Polls while the component is mounted, the page visible and the gateway connected, one request at a time. Undefined
 * until the first response for `subject`.
 */
export function usePoll<Value>(
  link: Link,
  subject: string | number,
  everyMs: number,
  read: () => Promise<Value>,
): Reading<Value> | undefined {
  const [answer, setAnswer] = useState<{ subject: string | number; reading: Reading<Value> }>();
  useEffect(() => {
    let isWanted = true;
    let dueTick = 0;
    const stopTicks = link.tick.subscribe(async (tick) => {
      if (tick < dueTick || !link.connected.peek()) return;
      dueTick = Infinity;
      const reading = await read().then(
        (value) => ({ value }),
        (error: unknown) => ({ failure: error }),
      );
      dueTick = tick + ("value" in reading ? everyMs : RETRY_AFTER_MS) / TICK_MS;
      if (isWanted) setAnswer({ subject, reading });
    });
    return () => {
      isWanted = false;
      stopTicks();
    };
  }, [link, subject, everyMs]);
  if (!link.connected.value) return { failure: link.stage.lastFailure };
  return answer?.subject === subject ? answer.reading : undefined;
}

export function valueIn<Value>(reading: Reading<Value> | undefined): Value | undefined {
  return reading && "value" in reading ? reading.value : undefined;
}
