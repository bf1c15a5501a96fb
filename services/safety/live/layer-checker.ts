import type { Limits } from "#contract/limits/safety-limits.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { stampOf } from "#core/drones/swarm-columns.ts";
import type { FrameResult, FrameSink } from "#engines/safety/frames/frame.ts";
import { FrameChecker } from "#engines/safety/frames/frame-checker.ts";
import type { Ground } from "#engines/safety/ground.ts";
import { AircraftStates } from "#model/swarm/aircraft-states.ts";
import type { SwarmFrame } from "#proto";
import { ArrivalJitter } from "./arrival-jitter.ts";

type LayerFrame = Pick<
  SwarmFrame,
  "epoch" | "sequence" | "sentAtMs" | "cuts" | "feeds" | "ids" | "positionsCm" | "placedAtMs"
>;

export interface CheckOptions {
  /** By id, 1 for the drones to check. Unset means all. */
  only?: Uint8Array;
  rate?: number;
  leastJitterS?: number;
  isCut?: boolean;
}

/** Checks one layer of state's frames. It holds only the latest, so nothing can pile up. */
export class LayerChecker {
  frame: LayerFrame | undefined;
  /** When the latest frame arrived, and when the latest that was not a repeat did. */
  receivedAtMs = Number.NEGATIVE_INFINITY;
  changedAtMs = Number.NEGATIVE_INFINITY;
  readonly aircraft = new AircraftStates();
  readonly #jitter = new ArrivalJitter();
  readonly #sampledAtS = new Float64Array(MAX_DRONES);
  readonly #jittersS = new Float32Array(MAX_DRONES);
  readonly #syncKeys = new Int32Array(MAX_DRONES);
  readonly #positionsCm = new Float32Array(MAX_DRONES * 3);
  readonly #sink: FrameSink;
  /** Made for the first drone, since it is large. */
  #checker: FrameChecker | undefined;
  #checked: { epoch: string; cuts: number; timeS: number; limits: Limits } | undefined;

  constructor(sink: FrameSink) {
    this.#sink = sink;
  }

  take(frame: LayerFrame, nowMs: number): void {
    if (frame.sequence !== this.frame?.sequence || frame.epoch !== this.frame.epoch) {
      this.changedAtMs = nowMs;
      this.#jitter.observe(columnOf(Uint16Array, frame.ids), columnOf(Uint32Array, frame.placedAtMs));
    }
    this.frame = frame;
    this.receivedAtMs = nowMs;
  }

  /** Undefined while there have been no drones. */
  check(
    limits: Limits,
    ground: Ground,
    nowMs: number,
    { only, rate, leastJitterS = 0, isCut }: CheckOptions = {},
  ): FrameResult | undefined {
    const { frame } = this;
    if (!frame || (frame.ids.length === 0 && !this.#checker)) return undefined;
    const { epoch, cuts, sentAtMs } = frame;
    const before = this.#checked;
    this.#checker ??= new FrameChecker(limits, this.#sink, { aircraft: this.aircraft });
    this.#checker.setGround(ground);
    if (before && before.limits !== limits) this.#checker.setLimits(limits);

    const ids = columnOf(Uint16Array, frame.ids);
    const stamps = columnOf(Uint32Array, frame.placedAtMs);
    const stride = stamps.length === 1 ? 0 : 1;
    const [sentStamp, sentWholeMs] = [stampOf(sentAtMs), Math.floor(sentAtMs)];
    const positionsCm = this.#positionsCm;
    positionsCm.set(columnOf(Int32Array, frame.positionsCm, ids.length * 3));
    for (let row = 0; row < ids.length; row++) {
      this.#sampledAtS[row] = (sentWholeMs - ((sentStamp - stamps[row * stride]) | 0)) / 1000;
      this.#jittersS[row] = Math.max(leastJitterS, this.#jitter.secondsOf(ids[row]));
      this.#syncKeys[row] = this.#jitter.syncKeyOf(ids[row]);
      if (only?.[ids[row]] === 0) positionsCm[row * 3] = Number.NaN;
    }
    // State's clock, extrapolated between frames, so that the time-out for a silent drone still expires.
    const timeS = Math.max((sentAtMs + nowMs - this.receivedAtMs) / 1000, before?.epoch === epoch ? before.timeS : 0);
    this.#checked = { epoch, cuts, timeS, limits };
    return this.#checker.check({
      ...{ timeS, ids, positionsCm, sampledAtS: this.#sampledAtS, jitterS: this.#jittersS, rate },
      // A playback's jitter is in the recorded data, so equal sample times do not mean equal timing errors.
      syncKeys: leastJitterS > 0 ? undefined : this.#syncKeys,
      isCut: isCut || (before !== undefined && (before.epoch !== epoch || before.cuts !== cuts)),
    });
  }

  /** Makes the next check start as after a cut. */
  reset(): void {
    if (this.#checked) this.#checked.epoch = "";
  }

  /** Where the latest frame has these drones, which are ascending. NaN for one that it lacks. */
  positionsOf(wanted: Uint16Array): Float32Array {
    const placesCm = new Float32Array(wanted.length * 3).fill(Number.NaN);
    if (!this.frame || wanted.length === 0) return placesCm;
    const ids = columnOf(Uint16Array, this.frame.ids);
    const positionsCm = columnOf(Int32Array, this.frame.positionsCm);
    for (let i = 0, row = 0; i < wanted.length; i++) {
      while (ids[row] < wanted[i]) row++;
      if (ids[row] === wanted[i]) placesCm.set(positionsCm.subarray(row * 3, row * 3 + 3), i * 3);
    }
    return placesCm;
  }
}
