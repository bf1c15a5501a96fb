/** Drift is trimmed away from the first figure until it is under the second, so that the speed seldom changes. */
const TRIM_S = { from: 0.04, until: 0.01 };
/** A share of the speed. The pitch is kept, so this much goes unheard. */
const TRIM = 0.04;
/** Drift that would take too long to trim. It is well above what a jump itself costs, or one would lead to the next. */
const LOST_S = 0.75;
/** The clock has been moved if it is this far from where it was heading. */
const MOVED_S = 0.1;

export interface Clock {
  /** In the music: the show time less the offset. */
  timeS: number;
  rate: number;
  isRunning: boolean;
}

export interface Player {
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

/** Keeps a player on the show clock. A jump is heard, so it jumps when the clock does, and otherwise trims the speed. */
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
