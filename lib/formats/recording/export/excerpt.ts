import type { StoredEvent } from "../event-log.ts";
import type { FlightSource } from "../review/flight-source.ts";
import { eventBlocks } from "../review/read-events.ts";

/** The part of a recording that is exported. */
export interface Excerpt {
  source: FlightSource;
  name: string;
  /** Ascending, and all in the recording. */
  ids: Uint16Array;
  /** Infinite where the span is open: a position may be sampled before time 0. */
  fromS: number;
  toS: number;
  /** How much of the recording lies in the span. */
  durationS: number;
  /** UTC of time 0, if it is known. */
  startedAtMs: number | undefined;
}

/** Returns a function whose every call gives the span's further events up to a time. */
export function eventsOf({ source, fromS, toS }: Excerpt): (untilS: number) => AsyncGenerator<StoredEvent> {
  const blocks = eventBlocks(source);
  let latestFirst: StoredEvent[] = [];
  return async function* (untilS) {
    for (;;) {
      const event = latestFirst.at(-1);
      if (event) {
        if (event.timeS > untilS) return;
        latestFirst.pop();
        if (event.timeS >= fromS && event.timeS <= toS) yield event;
      } else {
        const block = await blocks.next();
        if (block.done) return;
        latestFirst = block.value.toSorted((a, b) => a.timeS - b.timeS).reverse();
      }
    }
  };
}
