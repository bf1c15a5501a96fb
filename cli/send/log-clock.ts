/** A longer silence is taken for a jump of the logger's clock, unless it is known to be a gap in the link. */
export const MAX_LOG_SILENCE_S = 60;
/** Records may be written this far out of order. */
const MAX_DISORDER_S = 1;

/** Turns a log's timestamps, whatever they are, into a time that starts at 0 and never goes back. */
export class LogClock {
  timeS = 0;
  jumps = 0;
  #latestUs: number | undefined;

  advance(timeUs: number, followsGap: boolean): void {
    const stepS = (timeUs - (this.#latestUs ?? timeUs)) / 1e6;
    if (stepS < 0 && stepS >= -MAX_DISORDER_S) return;
    if (stepS < 0 || (stepS > MAX_LOG_SILENCE_S && !followsGap)) this.jumps++;
    else this.timeS += stepS;
    this.#latestUs = timeUs;
  }
}
