export interface TimeRange {
  startS: number;
  endS: number;
}

/** The show clock at one moment, from which its time at any later one follows. Nothing ticks, so nothing drifts. */
export interface Playhead {
  state: "stopped" | "playing" | "paused";
  timeS: number;
  /** When it was `timeS`, on a monotonic clock. */
  atMs: number;
  rate: number;
  loop: TimeRange | null;
  durationS: number;
}

export const RATE_RANGE = { min: 0.1, max: 8 } as const;
/** Frames a second, of playback and of a frame step. A recording keeps its own. */
export const PLAYBACK_RATE_HZ = 30;

/** A clock that is before its loop runs into it. `ShowClock` never lets one play past it. */
export function showTimeAt(playhead: Omit<Playhead, "state"> & { state: string }, nowMs: number): number {
  const { state, timeS, atMs, rate, loop, durationS } = playhead;
  if (state !== "playing") return timeS;
  const runS = timeS + (Math.max(0, nowMs - atMs) / 1000) * rate;
  if (!loop || timeS > loop.endS || runS < loop.endS) return Math.min(runS, durationS);
  return loop.startS + ((runS - loop.startS) % (loop.endS - loop.startS));
}
