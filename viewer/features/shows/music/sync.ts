/** Hysteresis: drift correction starts above `from` and stops below `until`, so that the speed seldom changes. */
const TRIM_S = { from: 0.04, until: 0.01 };
/** The relative change of speed. Pitch is preserved, so this much is inaudible. */
const TRIM = 0.04;
/** Above this drift, seek instead. It is well above a seek's own latency, or one seek would cause the next. */
const LOST_S = 0.75;
/** A larger difference from the expected time counts as a seek. */
const MOVED_S = 0.1;

export interface Clock {
  /** In the music: the show time less the offset. */
  timeS: number;
  rate: number;
  isRunning: boolean;
}

interface Player {
  timeS: number;
  durationS: number;
  isPaused: boolean;
  isSeeking: boolean;
}

export interface Steering {
  isPlaying: boolean;
  rate: number;
  jumpToS?: number;
}

/**
 * Keeps a player on the show clock. Seeks are audible, so it seeks only when the clock does, and otherwise adjusts the
 * speed.
 */
export class MusicSync {
  #last: (Clock & { atMs: number }) | undefined;
  #trim = 0;

  steer(nowMs: number, clock: Clock, player: Player): Steering {
    const wasMoved = this.#wasMoved(nowMs, clock);
    this.#last = { ...clock, atMs: nowMs };
    const { timeS, rate } = clock;
    const wantedS = Math.min(Math.max(timeS, 0), player.durationS);
    // Asked to play at its end, a player starts over.
    const hasRunOut = player.timeS >= player.durationS && timeS > player.durationS - LOST_S * rate;
    const isPlaying = clock.isRunning && timeS >= 0 && timeS < player.durationS && !hasRunOut;
    const aheadS = (player.timeS - wantedS) / rate;
    const isFreeToJump = wasMoved || !isPlaying || player.isPaused;
    const allowedS = isFreeToJump ? TRIM_S.from : LOST_S;
    if (Math.abs(aheadS) > allowedS && (wasMoved || !player.isSeeking)) {
      this.#trim = 0;
      return { isPlaying, rate, jumpToS: wantedS };
    }
    if (!isPlaying || player.isSeeking || aheadS * Math.sign(this.#trim) > -TRIM_S.until) this.#trim = 0;
    if (isPlaying && !player.isSeeking && Math.abs(aheadS) > TRIM_S.from) this.#trim = -Math.sign(aheadS) * TRIM;
    return { isPlaying, rate: rate * (1 + this.#trim) };
  }

  #wasMoved(nowMs: number, { timeS, rate }: Clock): boolean {
    if (!this.#last) return true;
    const runS = this.#last.isRunning ? ((nowMs - this.#last.atMs) / 1000) * this.#last.rate : 0;
    return Math.abs(timeS - this.#last.timeS - runS) > MOVED_S * Math.max(1, rate, this.#last.rate);
  }
}
