import { type SendOptions, systemClock } from "#engines/sending/send-show.ts";
import { MavlinkFrame } from "#formats/mavlink/frame.ts";
import { TlogReader, type TlogRecord } from "#formats/mavlink/tlog.ts";
import type { Link } from "#runtime/network/udp-link.ts";

/** A longer silence is taken for a jump of the logger's clock, unless it is known to be a gap in the link. */
const MAX_LOG_SILENCE_S = 60;
/** Records may be written this far out of order. */
const MAX_DISORDER_S = 1;
/** How far to read on after a silence, for an aircraft's clock. */
const MOST_HELD_RECORDS = 1000;
/** What the two clocks may differ by over a gap. */
const AGREEMENT_MS = 5000;
/** These begin with the sender's time since it booted. */
const TIMED_MESSAGES = new Set(["GLOBAL_POSITION_INT", "LOCAL_POSITION_NED", "ATTITUDE"]);

type PacedRecord = TlogRecord & { followsGap: boolean };

interface ReplayOptions extends Pick<SendOptions, "signal" | "clock"> {
  speed?: number;
  /** In the log's time. */
  startS?: number;
  /** In real time. Unless given, the replay ends with the log. */
  durationS?: number;
}

type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/**
 * Sends a .tlog at its own pace, a datagram for each frame. When late it catches up, and never skips a frame. In the
 * totals, `timeS` is how far into the log it came.
 */
export async function sendLog(pieces: Pieces, link: Link, options: ReplayOptions = {}) {
  const { speed = 1, startS = 0, durationS = Infinity, signal, clock = systemClock } = options;
  const reader = new TlogReader();
  let [timeS, clockJumps, messagesSent] = [0, 0, 0];
  let latestUs: number | undefined;
  let originMs: number | undefined;

  for await (const { timeUs, frame, followsGap } of withLinkGaps(recordsOf(pieces, reader))) {
    // Whatever the timestamps are, `timeS` starts at 0 and never goes back.
    const stepS = (timeUs - (latestUs ?? timeUs)) / 1e6;
    const isJump = stepS < -MAX_DISORDER_S || (stepS > MAX_LOG_SILENCE_S && !followsGap);
    if (isJump) clockJumps++;
    else timeS += Math.max(stepS, 0);
    if (isJump || stepS >= 0) latestUs = timeUs;

    const dueS = (timeS - startS) / speed;
    if (dueS > durationS || signal?.aborted) break;
    if (dueS < 0) continue;
    originMs ??= clock.nowMs();
    const waitMs = originMs + dueS * 1000 - clock.nowMs();
    if (waitMs > 0) await clock.sleep(waitMs, signal);
    if (signal?.aborted) break;
    await link.send([frame]);
    messagesSent++;
  }
  const { badRecords, skippedBytes } = reader;
  return { messagesSent, timeS, clockJumps, badRecords, skippedBytes };
}

async function* recordsOf(pieces: Pieces, reader: TlogReader): AsyncGenerator<TlogRecord> {
  for await (const piece of pieces) yield* reader.push(piece);
  yield* reader.end();
}

/** Marks the records after a link dropout: a long silence that an aircraft's own clock confirms. */
async function* withLinkGaps(records: AsyncIterable<TlogRecord>): AsyncGenerator<PacedRecord> {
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
