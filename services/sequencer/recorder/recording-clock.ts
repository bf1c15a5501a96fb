import { z } from "zod";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { msSince, stampNow, timeStamp } from "#core/time/time-stamp.ts";
import { RECENT_MS } from "../checkpoints/checkpoint.ts";

/** How often `reading` is refreshed: it bounds drift, and each refresh is written to the checkpoint. */
const READING_INTERVAL_MS = 10_000;

/** A log time paired with the system clock, for resuming after a crash. */
export const clockReading = timeStamp.extend({ logTimeMs: z.number(), epoch: z.string(), offsetMs: z.number() });
export type ClockReading = z.infer<typeof clockReading>;

/**
 * Assigns log times to frames. State's clock is reset whenever state restarts, so the first epoch's times are used as
 * they are, and each later epoch is offset by the time that really passed.
 */
export class RecordingClock {
  reading: ClockReading | undefined;
  /** Log time minus the local clock. Unset before a new recording's first frame. */
  #aheadMs: number | undefined;
  #lastMs = Number.NEGATIVE_INFINITY;
  #run: { epoch: string; clock: RemoteClock; offsetMs: number } | undefined;

  /** Continues after the frame at `lastMs`. The gap is clamped, in case the system clock was changed. */
  static resumed(lastMs: number, reading: ClockReading | undefined): RecordingClock {
    const clock = new RecordingClock();
    const timeMs = reading ? reading.logTimeMs + msSince(reading) : Date.now();
    clock.#aheadMs = Math.min(Math.max(timeMs, lastMs), lastMs + 2 * RECENT_MS) - nowMs();
    clock.#lastMs = lastMs;
    clock.reading = reading;
    return clock;
  }

  /** Whole milliseconds to add to the times of a frame that has just come. */
  offsetOf({ epoch, sentAtMs }: { epoch: string; sentAtMs: number }, receivedAtMs = nowMs()): number {
    const known = this.#run?.epoch === epoch ? this.#run : undefined;
    const clock = known?.clock ?? new RemoteClock();
    clock.observe(sentAtMs, receivedAtMs);
    const offsetMs = known?.offsetMs ?? this.#join(epoch, sentAtMs, clock);
    this.#run = known ?? { epoch, clock, offsetMs };
    this.#aheadMs = offsetMs - clock.offsetMs;
    this.#lastMs = sentAtMs + offsetMs;
    const logTimeMs = receivedAtMs + this.#aheadMs;
    if (!known || logTimeMs - (this.reading?.logTimeMs ?? 0) > READING_INTERVAL_MS)
      this.reading = { ...stampNow(), logTimeMs, epoch, offsetMs };
    return offsetMs;
  }

  /** The log time of a time on the local clock. Before a new recording's first frame it is 0, which is before that. */
  timeOfLocal(localMs: number): number {
    return this.#aheadMs === undefined ? 0 : localMs + this.#aheadMs;
  }

  /** The log time of a message from state that is no frame. */
  timeOfState({ epoch, sentAtMs }: { epoch: string; sentAtMs: number }, receivedAtMs: number): number {
    const run = this.#run ?? this.reading;
    if (run?.epoch === epoch) return sentAtMs + run.offsetMs;
    return this.#aheadMs === undefined ? sentAtMs : this.timeOfLocal(receivedAtMs);
  }

  #join(epoch: string, sentAtMs: number, clock: RemoteClock): number {
    if (this.#aheadMs === undefined) return 0;
    // Only the sequencer restarted, so state's clock measured the gap exactly.
    if (this.reading?.epoch === epoch) return this.reading.offsetMs;
    return Math.ceil(Math.max(this.#aheadMs + clock.offsetMs, this.#lastMs - sentAtMs));
  }
}
