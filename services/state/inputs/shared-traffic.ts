import type { IngestReport, Source, Traffic } from "#proto";

const TOTALS = ["packets", "bytes", "parseErrors", "lostPackets"] as const;
const RATES = ["packetsPerSecond", "bytesPerSecond"] as const;
/** Bounds the memory that senders with ever new ports can take. */
const MOST_COUNTERS = 100_000;

/** One total of one sender. Each ingest's count of it is `ahead` short of what all have heard together. */
interface Counter {
  together: number;
  byIngest: Map<string, { count: number; ahead: number }>;
}

/** The traffic that is counted more than once, because several ingests hear its sender. */
export class SharedTraffic {
  readonly #sharedNameOf: (sender: string) => string | undefined;
  readonly #counters = new Map<string, Counter>();
  readonly #surplus = { packets: 0, bytes: 0, parseErrors: 0, lostPackets: 0 };
  readonly #surplusErrors = new Map<string, number>();

  constructor(sharedNameOf: (sender: string) => string | undefined) {
    this.#sharedNameOf = sharedNameOf;
  }

  hear(report: IngestReport): void {
    if (this.#counters.size > MOST_COUNTERS) this.#counters.clear();
    for (const [name, traffic] of this.#sharedIn(report)) {
      for (const key of TOTALS) this.#surplus[key] += this.#count(`${name} ${key}`, report.epoch, traffic[key] ?? 0);
      for (const [reason, count] of Object.entries(traffic.errors)) {
        const surplus = this.#count(`${name} ${reason}`, report.epoch, count);
        this.#surplusErrors.set(reason, (this.#surplusErrors.get(reason) ?? 0) + surplus);
      }
    }
  }

  /** Corrects the sum of all ingests' traffic. Of a sender's rates, the highest stays. */
  subtractFrom(sum: Traffic, running: IngestReport[]): void {
    for (const key of TOTALS) sum[key] = Math.max(0, (sum[key] ?? 0) - this.#surplus[key]);
    for (const [reason, count] of this.#surplusErrors) sum.errors[reason] -= count;
    const shared = running.flatMap((report) => this.#sharedIn(report));
    for (const key of RATES) {
      const highest = new Map<string, number>();
      for (const [name, { [key]: rate }] of shared) {
        sum[key] = Math.max(0, sum[key] - Math.min(rate, highest.get(name) ?? 0));
        highest.set(name, Math.max(rate, highest.get(name) ?? 0));
      }
    }
  }

  /** Returns how much of the count's growth another ingest has counted already. */
  #count(key: string, epoch: string, count: number): number {
    const counter: Counter = this.#counters.get(key) ?? { together: 0, byIngest: new Map() };
    this.#counters.set(key, counter);
    const known = counter.byIngest.get(epoch);
    // A sender that was silent for long is listed anew, and counts from 0.
    const last = known && count >= known.count ? known : { count: 0, ahead: Math.max(0, counter.together - count) };
    const news = Math.max(0, count + last.ahead - counter.together);
    counter.together += news;
    counter.byIngest.set(epoch, { count, ahead: last.ahead });
    return known && last !== known ? 0 : count - last.count - news;
  }

  /** Each shared sender once: two that one ingest tells apart are two. */
  #sharedIn({ sources }: IngestReport): Array<[string, Traffic]> {
    const shared = new Map<string, Traffic>();
    for (const source of sources) {
      const name = this.#sharedNameOf(nameOf(source));
      if (name !== undefined && source.traffic && !shared.has(name)) shared.set(name, source.traffic);
    }
    return [...shared];
  }
}

function nameOf({ address, port }: Source): string {
  return `${address.includes(":") ? `[${address}]` : address}:${port}`;
}
