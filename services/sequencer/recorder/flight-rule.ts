import type { FlightActivity } from "#proto";
import { SILENCE_MS } from "#runtime/service/peers.ts";
import type { Timeouts } from "#runtime/service/timeouts.ts";

/** For one flight. Each may leave a file behind. */
const MOST_FAILURES = 3;

type Report = Pick<FlightActivity, "epoch" | "isRecorderOn" | "aircraft" | "flying" | "departures">;
type Times = Pick<Timeouts, "afterFlight" | "flightInDoubt" | "recorderRetry">;

interface Flight {
  /** The last report in which any flew. Unset for a recording that was resumed. */
  report: Report | undefined;
  flewAtMs: number;
  /** Since when all are known to be down. */
  landedAtMs: number | undefined;
  failures: number;
  failedAtMs: number;
  /** A person has stopped its recording, and no aircraft has armed or taken off since. */
  isDeclined: boolean;
}

/** Decides when the flight recorder records. It knows no bus, no disk and no clock. */
export class FlightRule {
  /** The setting. It is on until state says otherwise. */
  isOn = true;
  readonly #times: Times;
  #flight: Flight | undefined;
  #heardAtMs = Number.NEGATIVE_INFINITY;

  constructor(times: Times) {
    this.#times = times;
  }

  /** Aircraft fly, or are not known to have landed. */
  get isFlying(): boolean {
    return this.#flight !== undefined && this.#flight.landedAtMs === undefined;
  }

  hear(report: Report, nowMs: number): void {
    this.#endIfOver(nowMs);
    this.isOn = report.isRecorderOn;
    this.#heardAtMs = nowMs;
    if (report.flying > 0) this.#flight ??= newFlight(nowMs);
    const flight = this.#flight;
    if (!flight) return;
    const last = flight.report;
    const isSameState = last?.epoch === report.epoch;
    if (report.flying > 0) {
      flight.isDeclined &&= isSameState && last.departures === report.departures;
      Object.assign(flight, { report, flewAtMs: nowMs, landedAtMs: undefined });
    } else if (isSameState || report.aircraft >= (last?.flying ?? 1)) {
      // State forgets the aircraft when it restarts, and knows that they have landed only once it hears them again.
      flight.landedAtMs ??= nowMs;
    }
  }

  /** Its recording goes on after a crash. */
  onResumed(nowMs: number): void {
    this.#flight ??= newFlight(nowMs);
  }

  onStoppedByPerson(): void {
    if (this.#flight) this.#flight.isDeclined = true;
  }

  onFailure(nowMs: number): void {
    if (!this.#flight) return;
    this.#flight.failures++;
    this.#flight.failedAtMs = nowMs;
  }

  /** `hasRoom` says that the disk is not known to be full. */
  decide(
    nowMs: number,
    { isRecording, hasRoom }: { isRecording: boolean; hasRoom: boolean },
  ): "start" | "stop" | undefined {
    this.#endIfOver(nowMs);
    const flight = this.#flight;
    if (!flight || !this.isOn) return isRecording ? "stop" : undefined;
    if (isRecording || flight.isDeclined || nowMs - this.#heardAtMs > SILENCE_MS) return undefined;
    if (flight.failures === 0) return "start";
    const isDue = nowMs - flight.failedAtMs >= this.#times.recorderRetry;
    return isDue && hasRoom && flight.failures < MOST_FAILURES ? "start" : undefined;
  }

  #endIfOver(nowMs: number): void {
    if (!this.#flight) return;
    const { landedAtMs, flewAtMs } = this.#flight;
    const { afterFlight, flightInDoubt } = this.#times;
    const endsAtMs = (landedAtMs ?? flewAtMs + Math.max(flightInDoubt, SILENCE_MS)) + afterFlight;
    if (nowMs >= endsAtMs) this.#flight = undefined;
  }
}

function newFlight(nowMs: number): Flight {
  return { report: undefined, flewAtMs: nowMs, landedAtMs: undefined, failures: 0, failedAtMs: 0, isDeclined: false };
}
