import { create } from "@bufbuild/protobuf";
import type { LinkState, SkybrushFault } from "#contract/limits/skybrush-limits.ts";
import { describeErrorReason } from "#contract/problems/ingest-problems.ts";
import { TrafficMeter } from "#core/traffic/traffic-meter.ts";
import { type Source, SourceSchema } from "#proto";
import { formatTarget, type Target } from "#runtime/network/udp-target.ts";
import type { LinkReport } from "./server-link.ts";

/** One server's state and counters, as the thread has reported them. A line counts as a packet. */
export class ServerStatus {
  readonly address: string;
  state: LinkState = "connecting";
  reason = "";
  readonly #target: Target;
  readonly #meter: TrafficMeter;
  #heardAtMs: number;
  #lastError: SkybrushFault | undefined;

  constructor(target: Target, nowMs: number) {
    this.address = formatTarget(target);
    this.#target = target;
    this.#meter = new TrafficMeter(nowMs);
    this.#heardAtMs = nowMs;
  }

  /** `onFault` is told each kind of error, and how often it happened. */
  hear(report: LinkReport, nowMs: number, onFault: (reason: SkybrushFault, count: number) => void): void {
    this.state = report.state;
    this.reason = report.reason;
    this.#heardAtMs = nowMs - report.ageMs;
    this.#meter.countDatagram(report.lines, report.bytes);
    this.#meter.sample(nowMs);
    for (const [reason, count] of Object.entries(report.faults) as Array<[SkybrushFault, number]>) {
      this.#meter.countError(reason, count);
      this.#lastError = reason;
      onFault(reason, count);
    }
  }

  toSource(ingest: string, nowMs: number): Source {
    return create(SourceSchema, {
      address: this.#target.host,
      port: this.#target.port,
      protocol: "skybrush",
      linkState: this.state,
      traffic: this.#meter.toTraffic(undefined),
      sequenceHabit: "unknown",
      ageMs: nowMs - this.#heardAtMs,
      lastError: this.#lastError && describeErrorReason(this.#lastError, "api"),
      ingest,
    });
  }
}
