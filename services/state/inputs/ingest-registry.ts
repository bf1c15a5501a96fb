import { create } from "@bufbuild/protobuf";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { type IngestReport, type InputFrame, type Source, type Traffic, TrafficSchema } from "#proto";
import { SILENCE_MS } from "#runtime/service/peers.ts";
import { SharedTraffic } from "./shared-traffic.ts";

/** After this long an ingest's totals are folded into those of past ingests. */
const FORGET_MS = 3_600_000;

interface Ingest {
  clock: RemoteClock;
  nextSequence?: number;
  report?: IngestReport;
  reportedAtMs: number;
  heardAtMs: number;
}

/** The clock offset, sequence number and counters of each ingest, by epoch. Totals outlive an ingest's restart. */
export class IngestRegistry {
  /** Input frames that the bus lost. */
  droppedFrames = 0;
  lastDropAtMs = Number.NEGATIVE_INFINITY;
  readonly #byEpoch = new Map<string, Ingest>();
  readonly #past = create(TrafficSchema);
  readonly #shared: SharedTraffic;

  /** `sharedNameOf` names a sender that several ingests hear, whose traffic counts once. */
  constructor(sharedNameOf: (sender: string) => string | undefined = () => undefined) {
    this.#shared = new SharedTraffic(sharedNameOf);
  }

  /** Notes an input, and returns when it reached its ingest, on our clock. */
  arrivalOf({ epoch, sequence, sentAtMs, arrivedAtMs }: InputFrame, nowMs: number): number {
    const ingest = this.#heard(epoch, nowMs);
    const missed = (sequence - (ingest.nextSequence ?? sequence)) | 0;
    if (missed > 0) {
      this.droppedFrames += missed;
      this.lastDropAtMs = nowMs;
    }
    ingest.nextSequence = sequence + 1;
    ingest.clock.observe(sentAtMs, nowMs);
    return Math.min(arrivedAtMs + ingest.clock.offsetMs, nowMs);
  }

  hear(report: IngestReport, nowMs: number): void {
    Object.assign(this.#heard(report.epoch, nowMs), { report, reportedAtMs: nowMs });
    this.#shared.hear(report);
    for (const [epoch, ingest] of this.#byEpoch) {
      if (nowMs - ingest.heardAtMs < FORGET_MS) continue;
      addTotals(this.#past, ingest.report?.traffic);
      this.#byEpoch.delete(epoch);
    }
  }

  /** A demo frame can overtake the report that ends its demo. */
  hasEndedDemo(epoch: string): boolean {
    return this.#byEpoch.get(epoch)?.report?.demo === false;
  }

  /** The latest report of each ingest that is running. */
  running(nowMs: number): IngestReport[] {
    return [...this.#byEpoch.values()].flatMap(({ report, reportedAtMs }) =>
      report && nowMs - reportedAtMs < SILENCE_MS ? [report] : [],
    );
  }

  sources(nowMs: number): Source[] {
    return this.running(nowMs).flatMap((report) => report.sources);
  }

  /** Summed over the running ingests. Unset if no operating system reports it. */
  kernelDrops(nowMs: number): number | undefined {
    const counts = this.running(nowMs).flatMap(({ kernelDrops }) => kernelDrops ?? []);
    return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
  }

  traffic(nowMs: number): Traffic {
    const all = create(TrafficSchema);
    addTotals(all, this.#past);
    for (const { report } of this.#byEpoch.values()) addTotals(all, report?.traffic);
    for (const { traffic } of this.running(nowMs)) {
      all.packetsPerSecond += traffic?.packetsPerSecond ?? 0;
      all.bytesPerSecond += traffic?.bytesPerSecond ?? 0;
    }
    this.#shared.subtractFrom(all, this.running(nowMs));
    const lost = all.lostPackets ?? 0;
    all.lossPercent = lost > 0 ? (100 * lost) / (all.packets + lost) : 0;
    return all;
  }

  #heard(epoch: string, nowMs: number): Ingest {
    const ingest = this.#byEpoch.get(epoch) ?? { clock: new RemoteClock(), reportedAtMs: 0, heardAtMs: 0 };
    this.#byEpoch.set(epoch, ingest);
    ingest.heardAtMs = nowMs;
    return ingest;
  }
}

function addTotals(sum: Traffic, traffic: Traffic | undefined): void {
  if (!traffic) return;
  sum.packets += traffic.packets;
  sum.bytes += traffic.bytes;
  sum.parseErrors += traffic.parseErrors;
  sum.lostPackets = (sum.lostPackets ?? 0) + (traffic.lostPackets ?? 0);
  for (const [reason, count] of Object.entries(traffic.errors)) sum.errors[reason] = (sum.errors[reason] ?? 0) + count;
}
