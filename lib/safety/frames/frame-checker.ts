import { MAX_DRONES } from "../../columns/columns.ts";
import type { Limits } from "../limits.ts";
import type { Frame, FrameResult, ViolationSink } from "./frame.ts";
import { LatestSamples } from "./latest-samples.ts";
import { MotionCheck } from "./motion-check.ts";
import { PairSweep } from "./pair-sweep.ts";
import { PlaceCheck } from "./place-check.ts";
import { Tally } from "./tally.ts";
import { Trails } from "./trails.ts";

export type { Extreme, Extremes, Frame, FrameResult, FrameViolation, ViolationSink } from "./frame.ts";

/** The slowest drones report once a second. For so long, a moving drone's next sample is waited for. */
export const AWAITED_S = 1.1;
/** A drone that stops dead in legal flight has frozen. For so long, it may come back where it has flown to since. */
const FROZEN_S = 3;
/** Time enough for a slow drone to lose a few packets in a row. */
const OVERDUE_S = 2.6;
/** A jump this far was not flown, and so passed nothing on its way. */
const FAR_CM = 800;
const MOVING_CMPS = 20;
const FLYING_CMPS = 100;
/** So many drones jumping in one frame are a cut. */
const CUT = { share: 0.3, drones: 4 };
const LONGEST_LEG_S = 0.26;
const MOST_LEGS = 4;

/**
 * Checks sampled flight, live or recorded, frame by frame.
 *
 * Drones report at different times, and a position that is held for half a second is metres out. So pairs are compared
 * at a common time, the latest for which every moving drone has reported, and swept from one such time to the next.
 */
export class FrameChecker {
  readonly #tally: Tally;
  readonly #trails = new Trails();
  readonly #latest = new LatestSamples();
  readonly #motion: MotionCheck;
  readonly #places: PlaceCheck;
  readonly #pairs: PairSweep;
  /** The drones of the present frame; and by id, the number of the last frame that each was in. */
  readonly #ids = new Uint16Array(MAX_DRONES);
  readonly #seenIn = new Float64Array(MAX_DRONES).fill(-1);
  readonly #jittersS = new Float32Array(MAX_DRONES);
  readonly #rhythms = new Float64Array(MAX_DRONES);
  /** 1 for a drone whose position is still from before a cut. */
  readonly #isBehindCut = new Uint8Array(MAX_DRONES);
  /** When each last got somewhere without flying there. */
  readonly #appearedAtS = new Float64Array(MAX_DRONES);
  readonly #stepCm = new Float64Array(3);
  readonly #fromCm = new Float64Array(3);
  readonly #toCm = new Float64Array(3);
  #limits: Limits;
  /** No flight, legal or not, is taken to change course harder than this. */
  #hardestCmps2 = 0;
  /** The speed limit, and a margin for jitter. */
  #fastestCmps = 0;
  #frames = 0;
  #count = 0;
  #timeS = Number.NEGATIVE_INFINITY;
  #sweptToS = Number.NEGATIVE_INFINITY;
  #cutAtS = Number.NEGATIVE_INFINITY;

  constructor(limits: Limits, sink: ViolationSink) {
    this.#limits = limits;
    this.#tally = new Tally(sink);
    this.#motion = new MotionCheck(this.#trails, this.#tally);
    this.#places = new PlaceCheck(limits, this.#tally);
    this.#pairs = new PairSweep(this.#tally, this.#rhythms);
  }

  setLimits(limits: Limits): void {
    this.#limits = limits;
    this.#places.setLimits(limits);
  }

  /** Hands the frame's violations to the sink. The result's extremes hold until the next call. */
  check(frame: Frame): FrameResult {
    this.#tally.beginFrame();
    this.#motion.beginFrame(this.#limits, frame.rate ?? 1);
    this.#hardestCmps2 = 300 * Math.min(this.#limits.maxAccelerationMps2, 10) * (frame.rate ?? 1) ** 2;
    const isCut = frame.isCut === true || frame.timeS < this.#timeS || this.#isMassJump(frame);
    let isWhole = true;
    if (isCut) {
      if (this.#sweptToS < this.#timeS) isWhole = this.#sweepTo(this.#timeS);
      this.#cutAtS = frame.timeS;
      this.#sweptToS = Number.NEGATIVE_INFINITY;
    }
    const commonS = this.#takeSamples(frame, isCut);
    if (commonS > this.#sweptToS) isWhole = this.#sweepTo(commonS) && isWhole;
    return { drones: this.#count, isCut, isCapped: !isWhole, extremes: this.#tally.extremes };
  }

  /** After the last frame: sweeps the pairs that were still waiting for slow drones. */
  finish(): FrameResult {
    this.#tally.beginFrame();
    const isCapped = this.#sweptToS < this.#timeS && !this.#sweepTo(this.#timeS);
    return { drones: this.#count, isCut: false, isCapped, extremes: this.#tally.extremes };
  }

  #isMassJump({ ids, positionsCm, sampledAtS, jitterS = 0, timeS }: Frame): boolean {
    const latest = this.#latest;
    let known = 0;
    let jumps = 0;
    // A large swarm is judged by a sample of it. The stride is odd, so that it does not follow a pattern in the ids.
    for (let row = 0; row < ids.length; row += (ids.length >> 9) | 1) {
      const id = ids[row];
      if (this.#seenIn[id] !== this.#frames || Number.isNaN(positionsCm[row * 3])) continue;
      known++;
      const lengthCm = latest.stepTo(id, positionsCm, row, this.#stepCm);
      const stepS = (sampledAtS ? sampledAtS[row] : timeS) - latest.takenAtS[id];
      const ownJitterS = typeof jitterS === "number" ? jitterS : jitterS[row];
      if (latest.isJump(id, this.#stepCm, lengthCm, stepS, ownJitterS, this.#hardestCmps2)) jumps++;
    }
    return jumps >= Math.max(CUT.drones, known * CUT.share);
  }

  /** Returns the time up to which every moving drone has reported. */
  #takeSamples(frame: Frame, isCut: boolean): number {
    const { ids, positionsCm, sampledAtS, jitterS = 0, rhythms, timeS, rate = 1 } = frame;
    const latest = this.#latest;
    const before = this.#frames++;
    this.#fastestCmps = 120 * this.#limits.maxSpeedHorizontalMps * rate;
    let commonS = timeS;
    this.#count = 0;
    this.#timeS = timeS;
    for (let row = 0; row < ids.length; row++) {
      if (!Number.isFinite(positionsCm[row * 3] + positionsCm[row * 3 + 1] + positionsCm[row * 3 + 2])) continue;
      const id = ids[row];
      const atS = sampledAtS ? sampledAtS[row] : timeS;
      this.#jittersS[id] = typeof jitterS === "number" ? jitterS : jitterS[row];
      this.#rhythms[id] = rhythms ? rhythms[row] : Number.NaN;
      if (this.#seenIn[id] === before && atS >= latest.heardAtS[id]) {
        this.#follow(id, atS, positionsCm, row, isCut);
      } else {
        latest.start(id, atS, positionsCm, row);
        this.#restart(id, atS);
      }
      this.#seenIn[id] = this.#frames;
      this.#ids[this.#count++] = id;
      const takenAtS = latest.takenAtS[id];
      const isAwaited = !(latest.speedsCmps[id] <= MOVING_CMPS) && timeS - takenAtS < AWAITED_S;
      if (isAwaited && takenAtS < commonS && this.#isBehindCut[id] === 0) commonS = takenAtS;
    }
    return commonS;
  }

  #follow(id: number, atS: number, positionsCm: ArrayLike<number>, row: number, isCut: boolean): void {
    const latest = this.#latest;
    const stepCm = this.#stepCm;
    const lengthCm = latest.stepTo(id, positionsCm, row, stepCm);
    const stepS = atS - latest.takenAtS[id];
    const speedCmps = latest.speedsCmps[id];
    const isHeard = atS > latest.heardAtS[id];
    const isFlown =
      lengthCm < FAR_CM || !latest.isJump(id, stepCm, lengthCm, stepS, this.#jittersS[id], this.#hardestCmps2);
    latest.heardAtS[id] = atS;
    if (isCut) this.#isBehindCut[id] = 1;
    else if (this.#timeS - this.#cutAtS > AWAITED_S) this.#isBehindCut[id] = 0;
    if (lengthCm === 0) {
      const patienceS =
        speedCmps === 0 ? 0 : speedCmps > FLYING_CMPS && speedCmps < this.#fastestCmps ? FROZEN_S : AWAITED_S;
      if (!isHeard || stepS < patienceS) {
        this.#places.check(id, this.#timeS, latest.positionsCm, undefined);
        return;
      }
    }
    latest.take(id, atS, positionsCm, row, stepCm, lengthCm);
    // No aircraft stops to the centimetre, so coming to rest from speed is the feed's doing.
    if (this.#isBehindCut[id] === 1 || (lengthCm === 0 && speedCmps > FLYING_CMPS)) {
      this.#restart(id, atS);
      return;
    }
    if (!isFlown) this.#appearedAtS[id] = atS;
    this.#trails.add(id, atS, positionsCm[row * 3], positionsCm[row * 3 + 1], positionsCm[row * 3 + 2]);
    this.#motion.check(id, atS, stepS, stepCm, this.#jittersS[id]);
    this.#places.check(id, atS, latest.positionsCm, isFlown && lengthCm > 0 ? stepCm : undefined, stepS);
  }

  #restart(id: number, atS: number): void {
    const { positionsCm } = this.#latest;
    this.#isBehindCut[id] = 0;
    this.#appearedAtS[id] = atS;
    this.#trails.clear(id);
    this.#trails.add(id, atS, positionsCm[id * 3], positionsCm[id * 3 + 1], positionsCm[id * 3 + 2]);
    this.#motion.restart(id);
    this.#places.check(id, atS, positionsCm, undefined);
  }

  #sweepTo(endS: number): boolean {
    const startS = Number.isFinite(this.#sweptToS) ? this.#sweptToS : endS;
    const legs = Math.max(1, Math.min(MOST_LEGS, Math.ceil((endS - startS) / LONGEST_LEG_S)));
    let isWhole = true;
    for (let leg = 1; leg <= legs; leg++) {
      const toS = leg === legs ? endS : startS + ((endS - startS) * leg) / legs;
      isWhole = this.#sweep(startS + ((endS - startS) * (leg - 1)) / legs, toS) && isWhole;
    }
    this.#sweptToS = endS;
    return isWhole;
  }

  #sweep(fromS: number, toS: number): boolean {
    const { speedsCmps } = this.#latest;
    this.#pairs.begin(this.#limits, fromS, toS);
    for (let row = 0; row < this.#count; row++) {
      const id = this.#ids[row];
      const speedCmps = speedsCmps[id] || 0;
      // One that appeared during the leg has no whole leg to compare. The next sweep has it.
      if (this.#appearedAtS[id] > fromS || (this.#isBehindCut[id] === 1 && speedCmps > 0)) continue;
      if (this.#isOverdue(id, toS)) continue;
      this.#trails.read(id, fromS, this.#fromCm);
      this.#trails.read(id, toS, this.#toCm);
      this.#pairs.add(id, this.#fromCm, this.#toCm, speedCmps * this.#jittersS[id]);
    }
    return this.#pairs.finish();
  }

  /** It fell silent in flight, so it is no longer where it last was. If that lasts, there is nothing better to go by. */
  #isOverdue(id: number, timeS: number): boolean {
    const { takenAtS, heardAtS, speedsCmps } = this.#latest;
    const silentS = timeS - takenAtS[id];
    if (silentS <= 0 || silentS > OVERDUE_S || heardAtS[id] > takenAtS[id]) return false;
    return speedsCmps[id] > MOVING_CMPS && speedsCmps[id] < this.#fastestCmps;
  }
}
