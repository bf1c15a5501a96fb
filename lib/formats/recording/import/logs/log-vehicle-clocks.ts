/** How far a vehicle's clock may drift from the logger's, as a share of the time that passes. */
const DRIFT = 0.0005;
/** A clock that is further off the logger's rate, as a simulator's may be, is not used. */
const MOST_RATE_ERROR = 0.1;
const JITTER_MS = 500;
/** Of each span of this length, only the least delayed message is kept. */
const BUCKET_MS = 1000;
/** A clock that gains more than this on the logger's from one message to the next was set. */
const LEAP_MS = 5000;

/** One position's times. */
export interface PositionTime {
  /** The same for all positions of one kind from one vehicle. */
  source: number;
  /** Counts the log's positions. */
  ordinal: number;
  /** How many of the steps of the logger's clock came before it. */
  stretch: number;
  clockMs: number;
  arrivedAtMs: number;
}

/** A time in which a vehicle's clock and the logger's both run without a jump. An offset is the logger's less its own. */
class ClockRun {
  readonly first: PositionTime;
  last: PositionTime;
  keepsTime = false;
  readonly clocksMs: number[] = [];
  readonly offsetsMs: number[] = [];
  #cursor = 0;

  constructor(first: PositionTime) {
    this.first = this.last = first;
  }

  isContinuedBy({ stretch, clockMs, arrivedAtMs }: PositionTime): boolean {
    const { last } = this;
    const stepMs = clockMs - last.clockMs;
    return stretch === last.stretch && stepMs > 0 && stepMs - (arrivedAtMs - last.arrivedAtMs) <= LEAP_MS;
  }

  add(stamp: PositionTime): void {
    const { clocksMs, offsetsMs } = this;
    const offsetMs = stamp.arrivedAtMs - stamp.clockMs;
    const bucketOf = (clockMs: number): number => Math.floor((clockMs - this.first.clockMs) / BUCKET_MS);
    const isNewBucket = clocksMs.length === 0 || bucketOf(stamp.clockMs) > bucketOf(this.last.clockMs);
    const at = clocksMs.length - Number(!isNewBucket);
    if (isNewBucket || offsetMs < offsetsMs[at]) [clocksMs[at], offsetsMs[at]] = [stamp.clockMs, offsetMs];
    this.last = stamp;
  }

  /** Checks the clock rate, and then applies a minimum filter to the offsets, which removes link delay. */
  settle(): void {
    const { clocksMs, offsetsMs, first, last } = this;
    const steps = clocksMs.length - 1;
    const errorMs = (from: number, to: number): number =>
      Math.abs(offsetsMs[to] - offsetsMs[from]) - MOST_RATE_ERROR * (clocksMs[to] - clocksMs[from]);
    // Bursts spoil the rate from second to second, and a delay that sets in spoils it from end to end.
    const steadySteps = clocksMs.filter((_, at) => at > 0 && errorMs(at - 1, at) <= 0).length;
    const isLong = last.clockMs - first.clockMs >= BUCKET_MS;
    this.keepsTime = isLong && (errorMs(0, steps) <= Math.min(JITTER_MS, 100 * steps) || steadySteps * 3 >= steps);

    for (let at = 1; at <= steps; at++) offsetsMs[at] = Math.min(offsetsMs[at], this.#offsetBy(at - 1, clocksMs[at]));
    for (let at = steps; at-- > 0; ) offsetsMs[at] = Math.min(offsetsMs[at], this.#offsetBy(at + 1, clocksMs[at]));
  }

  /** Call it with ascending times. */
  offsetAtMs(clockMs: number): number {
    while (this.clocksMs[this.#cursor + 1] <= clockMs) this.#cursor++;
    const next = Math.min(this.#cursor + 1, this.clocksMs.length - 1);
    return Math.min(this.#offsetBy(this.#cursor, clockMs), this.#offsetBy(next, clockMs));
  }

  #offsetBy(at: number, clockMs: number): number {
    return this.offsetsMs[at] + DRIFT * Math.abs(clockMs - this.clocksMs[at]);
  }
}

/** A vehicle's clock that ran on while the logger's took one step or more. */
export interface Bridge {
  fromStretch: number;
  toStretch: number;
  /** How much more time the logger's clock counted between the two than the vehicle's did. */
  surplusMs: number;
}

/** The vehicles' own clocks over a whole log. `add` every position, `settle`, and then query in that order. */
export class VehicleClocks {
  readonly #sources = new Map<number, { runs: ClockRun[]; cursor: number }>();

  add(stamp: PositionTime): void {
    if (stamp.clockMs === 0) return;
    const source = this.#sources.get(stamp.source) ?? { runs: [], cursor: 0 };
    this.#sources.set(stamp.source, source);
    const { runs } = source;
    if (stamp.clockMs === runs.at(-1)?.last.clockMs) return;
    if (!runs.at(-1)?.isContinuedBy(stamp)) runs.push(new ClockRun(stamp));
    runs[runs.length - 1].add(stamp);
  }

  settle(): Bridge[] {
    const bridges: Bridge[] = [];
    for (const { runs } of this.#sources.values()) {
      for (const [at, run] of runs.entries()) {
        run.settle();
        const before = runs[at - 1];
        if (at === 0 || before.last.stretch === run.first.stretch || before.last.clockMs > run.first.clockMs) continue;
        run.keepsTime ||= before.keepsTime;
        if (!run.keepsTime) continue;
        const surplusMs = run.offsetsMs[0] - before.offsetsMs[before.offsetsMs.length - 1];
        bridges.push({ fromStretch: before.last.stretch, toStretch: run.first.stretch, surplusMs });
      }
    }
    return bridges;
  }

  /** When a position was sampled, on the logger's clock. Without a clock to go by, that is when it arrived. */
  sampledAtMs({ source: key, ordinal, clockMs, arrivedAtMs }: PositionTime): number {
    const source = this.#sources.get(key);
    if (!source || clockMs === 0) return arrivedAtMs;
    while (source.runs[source.cursor + 1]?.first.ordinal <= ordinal) source.cursor++;
    const run = source.runs[source.cursor];
    return run.keepsTime ? Math.min(arrivedAtMs, clockMs + run.offsetAtMs(clockMs)) : arrivedAtMs;
  }
}
