import { useRef } from "preact/hooks";
import type { Unusual } from "#contract/api/review-schemas.ts";
import { type Reading, usePoll } from "#session/link/use-poll.ts";
import type { ReviewedFlight } from "#session/review/reviewed-flight.ts";
import { useSession } from "#session/session.ts";

const POLL_MS = 2000;

export interface Recorded<Value> {
  /** The last answer. It outlasts an outage, since whoever goes to find a drone walks out of the network's range. */
  value: Value | undefined;
  reading: Reading<Value> | undefined;
}

/** Reads something of a recording, and again whenever that has changed or `query` does. Key the component by its subject. */
export function useRecorded<Value>(flight: ReviewedFlight, query: string, read: () => Promise<Value>): Recorded<Value> {
  const { link } = useSession();
  const last = useRef<{ key: string; value: Value }>(undefined);
  const asked = useRef("");
  const reading = usePoll(link, query, POLL_MS, async () => {
    const { revision, isRecording } = flight.summary.peek() ?? {};
    const key = [query, flight.version.peek(), revision, isRecording].join();
    asked.current = key;
    const value = last.current?.key === key ? last.current.value : await read();
    if (asked.current === key) last.current = { key, value };
    return value;
  });
  return { value: last.current?.value, reading };
}

export function useUnusual(flight: ReviewedFlight): Recorded<Unusual> {
  const { link } = useSession();
  return useRecorded(flight, "", () => link.stage.getUnusual({ params: { id: flight.id } }));
}
