import { dayLengthS, secondsOf, type Timecode } from "#core/time/timecode.ts";
import type { ClockReading } from "../clock/clock-follower.ts";

export const TIMECODE_RULES = { jumpS: 0.06, silenceMs: 1000 } as const;

/** The clock offset is taken from the least delayed of this many packets. */
const WINDOW_PACKETS = 16;
/** Some lighting desks send every frame twice, so a frame must repeat for this long to count as parked. */
const PARKED_AFTER_MS = 100;
/** How far a packet may be out of step, through jitter, and not be a jump. */
const JITTER_S = 0.15;

/** Works out one sender's clock from the frames that it sends and the times at which they arrive. */
export class TimecodeClock {
  /** The newest frame, and when it first came. */
  #newest: { timeS: number; atMs: number } | undefined;
  #heardAtMs = Number.NEGATIVE_INFINITY;
  /** Unknown until a second packet has come. */
  #motion: "unknown" | "running" | "parked" = "unknown";
  /** The sender's time minus ours, for each packet since the last jump. */
  #leadsS: number[] = [];

  get isParked(): boolean {
    return this.#motion === "parked";
  }

  /** Unset if the packet adds no information. A single stray packet cannot start a show. */
  hear(timecode: Timecode, atMs: number): ClockReading | undefined {
    const timeS = secondsOf(timecode);
    const gapS = (atMs - this.#heardAtMs) / 1000;
    this.#heardAtMs = atMs;
    const wasSilent = gapS * 1000 > TIMECODE_RULES.silenceMs;
    const before = this.#motion;
    const stepS = timeS - (this.#newest?.timeS ?? Number.NaN);
    const standingMs = atMs - (this.#newest?.atMs ?? atMs);
    const isOvertaken = before === "running" && stepS < 0 && stepS > -JITTER_S && standingMs < JITTER_S * 1000;
    const isRepeat = stepS === 0;
    if (isOvertaken || (isRepeat && before !== "parked" && standingMs < PARKED_AFTER_MS)) return undefined;

    const isInStep = stepS > 0 && stepS < gapS + JITTER_S && (!wasSilent || stepS > gapS - JITTER_S);
    if (isRepeat) this.#motion = "parked";
    else if (isInStep) this.#motion = "running";
    else if (wasSilent) this.#motion = "unknown";
    if (!isRepeat) this.#newest = { timeS, atMs };

    const kept = isInStep && before !== "parked" && !wasSilent ? this.#leadsS.slice(1 - WINDOW_PACKETS) : [];
    this.#leadsS = [...kept, timeS - atMs / 1000];
    if (this.#motion === "unknown") return undefined;
    const isRunning = this.#motion === "running";
    return {
      timeS: isRunning ? Math.max(...this.#leadsS) + atMs / 1000 : timeS,
      atMs,
      isRunning,
      isCut: this.#motion !== before || !(isInStep || isRepeat),
      periodS: dayLengthS(timecode.rate),
    };
  }
}
