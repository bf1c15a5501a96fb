import { MavlinkFrame } from "#formats/mavlink/frame.ts";
import type { TlogRecord } from "#formats/mavlink/tlog.ts";
import { MAX_LOG_SILENCE_S } from "./log-clock.ts";

/** How far to read on after a silence, for an aircraft's clock. */
const MOST_HELD_RECORDS = 1000;
/** What the two clocks may differ by over a gap. */
const AGREEMENT_MS = 5000;
/** These begin with the sender's time since it booted. */
const TIMED_MESSAGES = new Set(["GLOBAL_POSITION_INT", "LOCAL_POSITION_NED", "ATTITUDE"]);

type PacedRecord = TlogRecord & { followsGap: boolean };

/** Marks the records after a link dropout: a long silence that an aircraft's own clock confirms. */
export async function* withLinkGaps(records: AsyncIterable<TlogRecord>): AsyncGenerator<PacedRecord> {
  const frame = new MavlinkFrame();
  /** By aircraft: the logger's time minus its own. */
  const offsetsMs = new Map<number, number>();
  let held: PacedRecord[] = [];
  let lastUs = Number.NaN;
  for await (const record of records) {
    const isHolding = held.length > 0 || record.timeUs - lastUs > MAX_LOG_SILENCE_S * 1e6;
    lastUs = record.timeUs;
    held.push({ ...record, followsGap: false });
    let isSettled = !isHolding || held.length >= MOST_HELD_RECORDS;
    if (frame.read(record.frame, 0) === "checked" && TIMED_MESSAGES.has(frame.name ?? "")) {
      const key = (frame.component << 8) | frame.system;
      const offsetMs = record.timeUs / 1000 - frame.payload.getUint32(0, true);
      const beforeMs = offsetsMs.get(key);
      offsetsMs.set(key, offsetMs);
      isSettled ||= beforeMs !== undefined;
      const agrees = beforeMs !== undefined && Math.abs(offsetMs - beforeMs) <= AGREEMENT_MS;
      for (const waiting of held) waiting.followsGap = isHolding && agrees;
    }
    if (!isSettled) continue;
    yield* held;
    held = [];
  }
  yield* held;
}
