import type { Bridge } from "./log-vehicle-clocks.ts";

/** A longer silence may be a gap in the link, or a jump of the logger's clock. */
const LONGEST_PLAIN_STEP_MS = 5000;
/** Records may be written this far out of order. */
const MOST_DISORDER_MS = 1000;
/** A forward step up to this long is accepted as real time, even if no vehicle's clock confirms it. */
const LONGEST_PLAUSIBLE_MS = 3_600_000;
/** What a vehicle's clock and the logger's may differ by over a gap, and a share of its length on top. */
const AGREEMENT = { ms: 2000, share: 0.001 };

/** Where a log's timestamps go back, or leap ahead. */
interface Step {
  /** The clock's time after it. */
  atMs: number;
  countedMs: number;
  /** Whether `countedMs` is what the timestamps say. If not, it is 0. */
  isPlausible: boolean;
}

/** A log's timestamps as a time that starts at 0 and never goes back. The `LogTimeline` corrects its steps. */
export class LoggerClock {
  timeMs = 0;
  readonly steps: Step[] = [];
  /** The first timestamp, which need not be a real date. */
  firstUs: number | undefined;
  #latestUs: number | undefined;

  advance(timeUs: number): void {
    this.firstUs ??= timeUs;
    const stepMs = (timeUs - (this.#latestUs ?? timeUs)) / 1000;
    if (stepMs < 0 && stepMs >= -MOST_DISORDER_MS) return;
    this.#latestUs = timeUs;
    const isPlausible = stepMs >= 0 && stepMs <= LONGEST_PLAUSIBLE_MS;
    const countedMs = isPlausible ? stepMs : 0;
    this.timeMs += countedMs;
    if (stepMs < 0 || stepMs > LONGEST_PLAIN_STEP_MS) this.steps.push({ atMs: this.timeMs, countedMs, isPlausible });
  }
}

/** The true time of each stretch of a log. A stretch lies between two steps of its `LoggerClock`. */
export class LogTimeline {
  /** Jumps of the logger's clock for which the vehicles' clocks gave the time. */
  corrected = 0;
  /** The stretches that follow a jump of unknown length, which counts as no time. */
  readonly unmeasured = new Set<number>();
  readonly #shiftsMs = [0];
  readonly #startsMs = [0];

  constructor(steps: Step[], bridges: Bridge[]) {
    const bridgesTo = new Map<number, Bridge[]>();
    for (const bridge of bridges) {
      const others = bridgesTo.get(bridge.toStretch) ?? [];
      bridgesTo.set(bridge.toStretch, others);
      others.push(bridge);
    }
    for (const [before, step] of steps.entries()) {
      if (!step.isPlausible) this.unmeasured.add(before + 1);
      this.#shiftsMs.push(this.#shiftAfter(step, before + 1, bridgesTo.get(before + 1) ?? []));
      this.#startsMs.push(step.atMs + this.#shiftsMs[before + 1]);
    }
    // A record with a corrupt timestamp is a stretch of its own, which must not lie after the next.
    for (let at = steps.length; at-- > 0; ) this.#startsMs[at] = Math.min(this.#startsMs[at], this.#startsMs[at + 1]);
  }

  startMs(stretch: number): number {
    return this.#startsMs[stretch];
  }

  timeMs(stretch: number, loggerMs: number): number {
    return Math.min(loggerMs + this.#shiftsMs[stretch], this.#startsMs[stretch + 1] ?? Number.POSITIVE_INFINITY);
  }

  #shiftAfter(step: Step, stretch: number, bridges: Bridge[]): number {
    const uncorrectedMs = this.#shiftsMs[stretch - 1];
    if (bridges.length === 0) return uncorrectedMs;
    const shiftsMs = bridges.map(({ fromStretch, surplusMs }) => this.#shiftsMs[fromStretch] - surplusMs);
    const from = bridges.reduce((latest, { fromStretch }) => Math.max(latest, fromStretch), 0);
    for (let bridged = from + 1; bridged <= stretch; bridged++) this.unmeasured.delete(bridged);
    const slackMs = AGREEMENT.ms + AGREEMENT.share * step.countedMs;
    if (step.isPlausible && shiftsMs.some((shiftMs) => Math.abs(shiftMs - uncorrectedMs) <= slackMs))
      return uncorrectedMs;
    this.corrected++;
    // The longest, since a vehicle that rebooted meanwhile counts too little.
    return shiftsMs.reduce((longestMs, shiftMs) => Math.max(longestMs, shiftMs));
  }
}
