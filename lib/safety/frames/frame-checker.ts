import { MAX_DRONES } from "../../columns/columns.ts";
import type { Limits } from "../limits.ts";
import type { Frame, FrameResult, ViolationSink } from "./frame.ts";
import { LatestSamples } from "./latest-samples.ts";
import { MotionCheck } from "./motion-check.ts";
import { PairSweep } from "./pair-sweep.ts";
import { PlaceCheck } from "./place-check.ts";
import { Step } from "./step.ts";
import { Tally } from "./tally.ts";
import { TrailPoint, Trails } from "./trails.ts";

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
  readonly #step = new Step();
  readonly #from = new TrailPoint();
  readonly #to = new TrailPoint();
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
    if (frame.isGlance && commonS > this.#sweptToS) this.#sweptToS = Number.NEGATIVE_INFINITY;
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
    const step = this.#step;
    let known = 0;
    let jumps = 0;
    // A large swarm is judged by a sample of it. The stride is odd, so that it does not follow a pattern in the ids.
    for (let row = 0; row < ids.length; row += (ids.length >> 9) | 1) {
      const id = ids[row];
      if (this.#seenIn[id] !== this.#frames || Number.isNaN(positionsCm[row * 3])) continue;
      known++;
      step.id = id;
      step.timeS = sampledAtS ? sampledAtS[row] : timeS;
      step.jitterS = typeof jitterS === "number" ? jitterS : jitterS[row];
      step.x = positionsCm[row * 3];
      step.y = positionsCm[row * 3 + 1];
      step.z = positionsCm[row * 3 + 2];
      latest.measure(step);
      if (latest.isJump(step, this.#hardestCmps2)) jumps++;
    }
    return jumps >= Math.max(CUT.drones, known * CUT.share);
  }

  /** Returns the time up to which every moving drone has reported. */
  #takeSamples(frame: Frame, isCut: boolean): number {
    const { ids, positionsCm, sampledAtS, jitterS = 0, rhythms, timeS, rate = 1 } = frame;
    const latest = this.#latest;
    const step = this.#step;
    const before = this.#frames++;
    this.#fastestCmps = 120 * this.#limits.maxSpeedHorizontalMps * rate;
    let commonS = timeS;
    this.#count = 0;
    this.#timeS = timeS;
    for (let row = 0; row < ids.length; row++) {
      step.x = positionsCm[row * 3];
      step.y = positionsCm[row * 3 + 1];
      step.z = positionsCm[row * 3 + 2];
      if (!Number.isFinite(step.x + step.y + step.z)) continue;
      const id = ids[row];
      step.id = id;
      step.timeS = sampledAtS ? sampledAtS[row] : timeS;
      step.jitterS = this.#jittersS[id] = Math.fround(typeof jitterS === "number" ? jitterS : jitterS[row]);
      this.#rhythms[id] = rhythms ? rhythms[row] : Number.NaN;
      if (this.#seenIn[id] === before && step.timeS >= latest.heardAtS[id]) {
        this.#follow(step, isCut);
      } else {
        latest.start(step);
        this.#restart(step);
      }
      this.#seenIn[id] = this.#frames;
      this.#ids[this.#count++] = id;
      const takenAtS = latest.takenAtS[id];
      const isAwaited = !(latest.speedsCmps[id] <= MOVING_CMPS) && timeS - takenAtS < AWAITED_S;
      if (isAwaited && takenAtS < commonS && this.#isBehindCut[id] === 0) commonS = takenAtS;
    }
    return commonS;
  }

  #follow(step: Step, isCut: boolean): void {
    const latest = this.#latest;
    latest.measure(step);
    const { id, timeS, lengthCm } = step;
    const speedCmps = latest.speedsCmps[id];
    const isHeard = timeS > latest.heardAtS[id];
    const isFlown = lengthCm < FAR_CM || !latest.isJump(step, this.#hardestCmps2);
    latest.heardAtS[id] = timeS;
    if (isCut) this.#isBehindCut[id] = 1;
    else if (this.#timeS - this.#cutAtS > AWAITED_S) this.#isBehindCut[id] = 0;
    if (lengthCm === 0) {
      const patienceS =
        speedCmps === 0 ? 0 : speedCmps > FLYING_CMPS && speedCmps < this.#fastestCmps ? FROZEN_S : AWAITED_S;
      if (!isHeard || step.spanS < patienceS) {
        step.timeS = this.#timeS;
        this.#places.check(step, false);
        return;
      }
    }
    latest.take(step);
    // No aircraft stops to the centimetre, so coming to rest from speed is the feed's doing.
    if (this.#isBehindCut[id] === 1 || (lengthCm === 0 && speedCmps > FLYING_CMPS)) {
      this.#restart(step);
      return;
    }
    if (!isFlown) this.#appearedAtS[id] = timeS;
    this.#trails.add(step);
    this.#motion.check(step);
    this.#places.check(step, isFlown && lengthCm > 0);
  }

  #restart(step: Step): void {
    const { id } = step;
    this.#isBehindCut[id] = 0;
    this.#appearedAtS[id] = step.timeS;
    this.#trails.clear(id);
    this.#trails.add(step);
    this.#motion.restart(id);
    this.#places.check(step, false);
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
    this.#from.timeS = fromS;
    this.#to.timeS = toS;
    this.#pairs.begin(this.#limits, fromS, toS);
    for (let row = 0; row < this.#count; row++) {
      const id = this.#ids[row];
      const speedCmps = speedsCmps[id] || 0;
      // One that appeared during the leg has no whole leg to compare. The next sweep has it.
      if (this.#appearedAtS[id] > fromS || (this.#isBehindCut[id] === 1 && speedCmps > 0)) continue;
      if (this.#isOverdue(id, toS)) continue;
      this.#trails.read(id, this.#from);
      this.#trails.read(id, this.#to);
      this.#pairs.add(id, this.#from, this.#to, speedCmps * this.#jittersS[id]);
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
