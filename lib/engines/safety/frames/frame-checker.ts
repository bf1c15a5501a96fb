import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { AircraftStates } from "#model/swarm/aircraft-states.ts";
import { type Ground, STANDING_CM } from "../ground.ts";
import { type Frame, type FrameResult, type FrameSink, stoppableCmps } from "./frame.ts";
import { FrameReporter } from "./frame-reporter.ts";
import { LatestSamples } from "./latest-samples.ts";
import { Legs } from "./legs.ts";
import { MotionCheck } from "./motion-check.ts";
import { Movement } from "./movement.ts";
import { PlaceCheck } from "./place-check.ts";
import { SampleHistory } from "./sample-history.ts";
import { Step } from "./step.ts";

/** Live, a moving drone's next sample is waited for: so many of its intervals, within these bounds. */
export const AWAITED = { intervals: 4.2, leastS: 1.1, mostS: 2.2 };
/** A drone that stops dead has a frozen position. For this long, it may reappear where it has flown to meanwhile. */
const FROZEN_S = 3;
/** For this long after it falls silent in flight, a drone's last position is not used. Then it is the best guess. */
const OVERDUE_S = 3.5;
/** Beyond this time between two checked frames, the path between them is not interpolated. */
const LONGEST_SWEEP_S = 2;
/** For stored flight, the pair sweep lags the frames by at most this, which is well within the sample history. */
const STORED_LAG_S = 4;
/** A jump this long is a discontinuity, so the line between its ends is not checked. */
const FAR_CM = 800;
/** The noise of a parked drone's position is under this. */
const NOISE_CM = 300;
const MOVING_CMPS = 20;
const FLYING_CMPS = 100;
/** So many drones jumping in one frame are a cut. */
const CUT = { share: 0.3, drones: 4 };
/** Whatever the limit, no drone is taken to accelerate harder between two samples. */
const MOST_ACCELERATION_MPS2 = 10;
const TIMINGS = {
  live: { history: { depth: 32, spacingS: 0.075 }, shortestLegS: 0, longestLegS: 0.26 },
  stored: { history: { depth: 64, spacingS: 0.085 }, shortestLegS: 0.09, longestLegS: 0.13 },
};

export interface FrameCheckerOptions {
  /**
   * The frames are of a stored flight, whose silences and repeated positions have been resolved. The sweep then waits
   * for every drone's next sample, and a long gap between samples counts as uncertainty.
   */
  isStored?: boolean;
  aircraft?: AircraftStates;
}

/**
 * Checks sampled flight, live or recorded, frame by frame. Whatever it cannot check, it tells its sink.
 *
 * Drones report at different times, and a position that is held for half a second is metres out. So pairs are compared
 * at a common time, the latest for which every moving drone has reported, and swept from one such time to the next.
 */
export class FrameChecker {
  readonly #isStored: boolean;
  readonly #timing: (typeof TIMINGS)["live"];
  readonly #reporter: FrameReporter;
  readonly #history: SampleHistory;
  readonly #latest = new LatestSamples();
  readonly #movement: Movement;
  readonly #motion: MotionCheck;
  readonly #places: PlaceCheck;
  readonly #legs: Legs;
  /** The drones that have legs to sweep; and by id, the number of the last frame that each was in. */
  readonly #ids = new Uint16Array(MAX_DRONES);
  readonly #seenIn = new Float64Array(MAX_DRONES).fill(-1);
  /** 1 for a drone whose position is still from before a cut; and for a real aircraft whose position has frozen. */
  readonly #isBehindCut = new Uint8Array(MAX_DRONES);
  readonly #isFrozen = new Uint8Array(MAX_DRONES);
  /** The time of each drone's last discontinuity. */
  readonly #appearedAtS = new Float64Array(MAX_DRONES);
  readonly #step = new Step();
  #limits: Limits;
  /** No flight, legal or not, is taken to change course harder than this. */
  #hardestCmps2 = 0;
  /** The speed limit, and a margin for jitter. */
  #fastestCmps = 0;
  #frames = 0;
  #count = 0;
  #presentCount = 0;
  #timeS = Number.NEGATIVE_INFINITY;
  #sweptToS = Number.NEGATIVE_INFINITY;
  #cutAtS = Number.NEGATIVE_INFINITY;

  constructor(limits: Limits, sink: FrameSink, { isStored = false, aircraft }: FrameCheckerOptions = {}) {
    this.#isStored = isStored;
    this.#timing = isStored ? TIMINGS.stored : TIMINGS.live;
    this.#limits = limits;
    const reporter = new FrameReporter(sink);
    const history = new SampleHistory(this.#timing.history);
    const movement = new Movement(aircraft ?? new AircraftStates());
    [this.#reporter, this.#history, this.#movement] = [reporter, history, movement];
    this.#motion = new MotionCheck(history, reporter);
    this.#places = new PlaceCheck(limits, reporter, movement);
    this.#legs = new Legs({ reporter, history, movement, places: this.#places, isStored });
  }

  /** The least height above the ground that is allowed now. */
  get floorM(): number {
    return this.#places.floorM;
  }

  /** From the next frame on. */
  setLimits(limits: Limits): void {
    if (this.#isStored) this.#legs.earlierLimits.push({ limits: this.#limits, untilS: this.#timeS });
    this.#limits = limits;
    this.#places.setLimits(limits);
  }

  setGround(ground: Ground): void {
    this.#movement.ground = ground;
  }

  /** The result's extremes hold until the next call. */
  check(frame: Frame): FrameResult {
    const { timeS, rate = 1 } = frame;
    const { maxAccelerationMps2, maxSpeedHorizontalMps } = this.#limits;
    const accelerationCmps2 = 100 * Math.min(maxAccelerationMps2, MOST_ACCELERATION_MPS2) * rate ** 2;
    this.#reporter.beginFrame();
    this.#motion.beginFrame(this.#limits, rate);
    this.#movement.setLimits(this.#limits);
    this.#hardestCmps2 = 3 * accelerationCmps2;
    this.#fastestCmps = 120 * maxSpeedHorizontalMps * rate;
    this.#legs.accelerationCmps2 = accelerationCmps2;

    const isMarkedCut = frame.isCut === true || timeS < this.#timeS;
    const isJump = !isMarkedCut && this.#isMassJump(frame);
    const beforeS = this.#timeS;
    if (isMarkedCut || isJump) {
      if (this.#sweptToS < beforeS) this.#sweepTo(beforeS);
      this.#cutAtS = timeS;
      this.#sweptToS = Number.NEGATIVE_INFINITY;
    }
    const commonS = this.#takeSamples(frame, isMarkedCut, isJump);
    if (isJump) this.#leaveOutJump(beforeS, timeS);
    else if (!isMarkedCut && !this.#isStored && timeS - beforeS > LONGEST_SWEEP_S) this.#leaveOutLag(beforeS, timeS);
    if (commonS > this.#sweptToS + this.#timing.shortestLegS) this.#sweepTo(commonS);
    return { drones: this.#presentCount, extremes: this.#reporter.extremes };
  }

  /** After the last frame: sweeps the pairs that were still waiting for slow drones. */
  finish(): FrameResult {
    this.#reporter.beginFrame();
    if (this.#sweptToS < this.#timeS) this.#sweepTo(this.#timeS);
    return { drones: this.#presentCount, extremes: this.#reporter.extremes };
  }

  #isMassJump(frame: Frame): boolean {
    const { ids } = frame;
    const step = this.#step;
    let known = 0;
    let jumps = 0;
    // A large swarm is judged by a sample of it. The stride is odd, so that it does not follow a pattern in the ids.
    for (let row = 0; row < ids.length; row += (ids.length >> 9) | 1) {
      if (this.#seenIn[ids[row]] !== this.#frames || !step.read(frame, row)) continue;
      known++;
      this.#latest.measure(step);
      const isNoise = step.lengthCm < NOISE_CM && this.#movement.isResting(step.id, step.timeS);
      if (!isNoise && this.#latest.isJump(step, this.#hardestCmps2)) jumps++;
    }
    return jumps >= Math.max(CUT.drones, known * CUT.share);
  }

  /** In a live feed, that is a designer scrubbing the timeline, which real aircraft cannot do. */
  #leaveOutJump(fromS: number, toS: number): void {
    for (const id of this.#ids.subarray(0, this.#count)) {
      if (this.#isStored || this.#movement.aircraft.isAircraft[id])
        this.#reporter.sink.unchecked("swarmJumped", id, fromS, toS);
    }
  }

  /** After a long backlog the sweep skips to its latest part, so that one slow check does not delay the next. */
  #leaveOutLag(fromS: number, toS: number): void {
    if (!Number.isFinite(fromS)) return;
    this.#sweptToS = Math.max(this.#sweptToS, toS - LONGEST_SWEEP_S);
    for (const id of this.#ids.subarray(0, this.#count)) {
      const hasFlown = this.#latest.takenAtS[id] > fromS && this.#latest.speedsCmps[id] > MOVING_CMPS;
      if (hasFlown && !this.#movement.isResting(id, toS)) this.#reporter.sink.unchecked("tooSlow", id, fromS, toS);
    }
  }

  /** Returns the time up to which every drone that is waited for has reported. */
  #takeSamples(frame: Frame, isMarkedCut: boolean, isJump: boolean): number {
    const { ids, lagsCm, syncKeys, timeS } = frame;
    const [latest, legs, step] = [this.#latest, this.#legs, this.#step];
    const before = this.#frames++;
    let commonS = timeS;
    let lowestTakeOffCm = 0;
    this.#count = this.#presentCount = 0;
    this.#timeS = timeS;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      if (step.read(frame, row)) {
        legs.jittersS[id] = step.jitterS;
        legs.lagsCm[id] = lagsCm ? lagsCm[row] : 0;
        legs.syncKeys[id] = syncKeys ? syncKeys[row] : Number.NaN;
        const wasThere = this.#seenIn[id] === before;
        if (wasThere && step.timeS >= latest.heardAtS[id] && !isMarkedCut) this.#follow(step, isJump);
        else {
          latest.start(step);
          this.#restart(step, this.#isStored ? this.#seenIn[id] < 0 : !wasThere);
        }
        this.#seenIn[id] = this.#frames;
        this.#ids[this.#count++] = id;
        this.#presentCount++;
        commonS = Math.min(commonS, this.#isStored ? this.#storedUntilS(id) : this.#liveUntilS(id));
      } else if (this.#seenIn[id] >= 0 && latest.takenAtS[id] > this.#sweptToS && latest.takenAtS[id] >= this.#cutAtS) {
        this.#ids[this.#count++] = id;
      }
      lowestTakeOffCm = Math.min(lowestTakeOffCm, this.#movement.takeOffHeightsCm[id]);
    }
    this.#places.lowestTakeOffCm = lowestTakeOffCm;
    return commonS;
  }

  /** One sample behind, since a gap's uncertainty also depends on the velocity after it. */
  #storedUntilS(id: number): number {
    const takenAtS = this.#latest.takenAtS[id];
    return Math.max(takenAtS - this.#latest.spansS[id], Math.min(takenAtS, this.#timeS - STORED_LAG_S));
  }

  #liveUntilS(id: number): number {
    const { takenAtS, heardAtS, speedsCmps, intervalsS } = this.#latest;
    const nowS = this.#timeS;
    const awaitedS = Math.max(AWAITED.leastS, Math.min(AWAITED.intervals * intervalsS[id], AWAITED.mostS));
    if (this.#isFrozen[id] === 1) this.#reporter.sink.unchecked("positionFrozen", id, takenAtS[id], nowS);
    if (nowS - takenAtS[id] < awaitedS)
      return speedsCmps[id] <= MOVING_CMPS || this.#isBehindCut[id] === 1 ? nowS : takenAtS[id];
    if (nowS - heardAtS[id] >= awaitedS && this.#mayHaveFlownOn(id))
      this.#reporter.sink.unchecked("notHeard", id, heardAtS[id], nowS);
    return nowS;
  }

  /** A designer's drone that stands still stays where it is when its sender stops. A real one in the air may not. */
  #mayHaveFlownOn(id: number): boolean {
    const movement = this.#movement;
    if (movement.isGrounded(id) || Math.abs(movement.heightsCm[id]) < STANDING_CM) return false;
    if (movement.aircraft.isAircraft[id] === 1) return true;
    return this.#latest.speedsCmps[id] > MOVING_CMPS && !movement.isResting(id, this.#latest.takenAtS[id]);
  }

  #follow(step: Step, isJump: boolean): void {
    const latest = this.#latest;
    const { id, timeS } = step;
    const isHeard = timeS > latest.heardAtS[id];
    latest.measure(step);
    const { lengthCm } = step;
    const speedCmps = latest.speedsCmps[id];
    const isFlown = lengthCm < FAR_CM || !latest.isJump(step, this.#hardestCmps2);
    latest.heardAtS[id] = timeS;
    if (isJump) this.#isBehindCut[id] = 1;
    else if (this.#timeS - this.#cutAtS > AWAITED.leastS) this.#isBehindCut[id] = 0;
    if (lengthCm > 0) this.#isFrozen[id] = 0;
    else if (!isHeard || this.#isRepeat(step, speedCmps)) {
      step.timeS = this.#timeS;
      if (!this.#isStored) this.#places.check(step, false);
      return;
    }
    latest.take(step);
    // No aircraft stops dead to the centimetre, so this is a frozen feed.
    if (this.#isBehindCut[id] === 1 || (lengthCm === 0 && speedCmps > FLYING_CMPS && !this.#isStored)) {
      this.#restart(step, false);
      return;
    }
    if (!isFlown) this.#appearedAtS[id] = timeS;
    this.#history.add(step);
    this.#movement.follow(step);
    this.#movement.followTakeOff(step);
    if (this.#movement.isResting(id, timeS)) this.#motion.restart(id);
    else this.#motion.check(step);
    this.#places.check(step, isFlown && lengthCm > 0);
  }

  /** Live, an unchanged position of a moving drone may be a slow report that is sent again, or a frozen one. */
  #isRepeat({ id, spanS }: Step, speedCmps: number): boolean {
    if (this.#isStored || speedCmps === 0) return false;
    const { aircraft } = this.#movement;
    const hasStoppedDead = spanS > AWAITED.leastS && speedCmps > stoppableCmps(this.#limits);
    if (hasStoppedDead && this.#mayHaveFlownOn(id)) this.#isFrozen[id] = aircraft.isAircraft[id];
    return spanS < (speedCmps > FLYING_CMPS && speedCmps < this.#fastestCmps ? FROZEN_S : AWAITED.leastS);
  }

  #restart(step: Step, isNew: boolean): void {
    const { id } = step;
    this.#isBehindCut[id] = 0;
    this.#appearedAtS[id] = step.timeS;
    this.#history.clear(id);
    this.#history.add(step);
    this.#motion.restart(id);
    this.#movement.restart(step);
    if (isNew) this.#movement.beginTakeOff(step);
    else this.#movement.followTakeOff(step);
    if (isNew) this.#isFrozen[id] = 0;
    this.#places.lowestTakeOffCm = Math.min(this.#places.lowestTakeOffCm, this.#movement.takeOffHeightsCm[id]);
    this.#places.check(step, false);
  }

  #sweepTo(endS: number): void {
    const startS = Number.isFinite(this.#sweptToS) ? this.#sweptToS : endS;
    const legs = Math.max(1, Math.ceil((endS - startS) / this.#timing.longestLegS));
    for (let leg = 1; leg <= legs; leg++) {
      const toS = leg === legs ? endS : startS + ((endS - startS) * leg) / legs;
      this.#sweep(startS + ((endS - startS) * (leg - 1)) / legs, toS);
    }
    this.#sweptToS = endS;
  }

  #sweep(fromS: number, toS: number): void {
    const { speedsCmps, takenAtS } = this.#latest;
    this.#legs.begin(this.#limits, fromS, toS);
    for (let row = 0; row < this.#count; row++) {
      const id = this.#ids[row];
      const speedCmps = speedsCmps[id] || 0;
      // One that appeared during the leg has no whole leg to compare. The next sweep has it.
      if (this.#appearedAtS[id] > fromS || (this.#isBehindCut[id] === 1 && speedCmps > 0)) continue;
      if (takenAtS[id] < toS && (this.#seenIn[id] !== this.#frames || this.#isOverdue(id, toS))) continue;
      this.#legs.add(id, speedCmps);
    }
    this.#legs.finish();
  }

  /** It fell silent in flight, and is reported as not heard. */
  #isOverdue(id: number, timeS: number): boolean {
    const { takenAtS, heardAtS, speedsCmps } = this.#latest;
    if (this.#isStored || timeS - takenAtS[id] > OVERDUE_S || heardAtS[id] > takenAtS[id]) return false;
    return speedsCmps[id] > MOVING_CMPS && speedsCmps[id] < this.#fastestCmps && this.#mayHaveFlownOn(id);
  }
}
