import { type SendOptions, systemClock } from "#engines/sending/send-show.ts";
import { TlogReader, type TlogRecord } from "#formats/mavlink/tlog.ts";
import type { Link } from "#runtime/network/udp-link.ts";
import { withLinkGaps } from "./link-gaps.ts";
import { LogClock } from "./log-clock.ts";

interface ReplayOptions extends Pick<SendOptions, "signal" | "clock"> {
  speed?: number;
  /** In the log's time. */
  startS?: number;
  /** In real time. Unless given, the replay ends with the log. */
  durationS?: number;
}

interface ReplayTotals {
  messagesSent: number;
  /** How far into the log it came. */
  timeS: number;
  clockJumps: number;
  badRecords: number;
  skippedBytes: number;
}

type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Sends a .tlog at its own pace, a datagram for each frame. When late it catches up, and never skips a frame. */
export async function sendLog(pieces: Pieces, link: Link, options: ReplayOptions = {}): Promise<ReplayTotals> {
  const { speed = 1, startS = 0, durationS = Infinity, signal, clock = systemClock } = options;
  const reader = new TlogReader();
  const log = new LogClock();
  let messagesSent = 0;
  let originMs: number | undefined;

  for await (const { timeUs, frame, followsGap } of withLinkGaps(recordsOf(pieces, reader))) {
    log.advance(timeUs, followsGap);
    const dueS = (log.timeS - startS) / speed;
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
  return { messagesSent, timeS: log.timeS, clockJumps: log.jumps, badRecords, skippedBytes };
}

async function* recordsOf(pieces: Pieces, reader: TlogReader): AsyncGenerator<TlogRecord> {
  for await (const piece of pieces) yield* reader.push(piece);
  yield* reader.end();
}
