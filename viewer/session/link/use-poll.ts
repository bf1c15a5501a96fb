import { useEffect, useState } from "preact/hooks";
import { messageOf } from "#core/errors/caught.ts";
import { type Link, TICK_MS } from "./link.ts";

export type Reading<Value> = { value: Value } | { failure: string };

/** Each failed request is a line in the browser's console, so they are made rarely. */
const RETRY_AFTER_MS = 5000;

/**
 * Reads again and again while the component is shown, the page visible and the gateway there, one request at a time.
 * Undefined until the first answer about `subject`.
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
        (error: unknown) => ({ failure: messageOf(error) }),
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
