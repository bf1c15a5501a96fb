import type { Section } from "#model/curves/section-pack.ts";
import { LONGEST_UPDATE_S } from "../safety/frames/frame.ts";
import { type Ground, STANDING_CM } from "../safety/ground.ts";
import { DroneHistory } from "../safety/recording/drone-history.ts";
import type { PlanDeviation } from "../safety/recording/plan-deviation.ts";
import type { DroneRecord, FlightRecord, Span } from "./drone-record.ts";
import type { FlightFrame } from "./flight-frame.ts";
import { worstOf } from "./steps.ts";

/** A slower drone may well have stopped. */
const FLYING_MPS = 0.5;
/** A shorter step out of a rest is no leap. */
const LEAP_CM = 100;
/** A sample stands for its step in place of the last one if it is this much further above or below the step before. */
const PEAK_CM = 25;
const MOST_DROPOUTS = 16;

/** What all tracks are judged by, as it is at present. */
export interface Terms {
  ground: Ground;
  plan: PlanDeviation | undefined;
  maxDeviationM: number;
  /** Higher than this above where it stood, a drone is in the air. */
  takeOffCm: number;
  /** A drone that is faster cannot stop between two samples. */
  stoppableMps: number;
  hasSampleTimes: boolean;
  /** The time for which the recording itself has had no frames so far. */
  missingS: number;
}

/** Follows one drone from sample to sample. */
export class Track {
  readonly record: DroneRecord;
  readonly history = new DroneHistory();
  section: Section | undefined;
  /** Set while it is in the air. */
  flight: FlightRecord | undefined;
  isDisarmed = false;
  /** By the latest telemetry. */
  isAircraft = false;
  /** As of its latest sample. */
  frameS = Number.NaN;
  speedMps = Number.NaN;
  deviationM = Number.NaN;
  /** Its height on stage when it was last on the ground. */
  standsAtCm = Number.NaN;
  /** When it was last there. */
  stoodAtS = Number.NaN;
  /** The step so far. `timeS` is NaN until it has a sample. */
  // biome-ignore format: a list of fields
  readonly step = {
    timeS: Number.NaN, northCm: Number.NaN, eastCm: Number.NaN, upCm: Number.NaN, upBeforeCm: Number.NaN,
    speedMps: Number.NaN, deviationM: Number.NaN, hasResumed: false,
  };
  readonly #terms: Terms;
  /** Its speed as it last moved. */
  #movingMps = Number.NaN;
  /** When it was first heard, or heard again: its speed is not known from before that. */
  #sinceS = Number.NaN;
  #missingS = 0;

  constructor(id: number, terms: Terms) {
    this.record = { id, flights: [], dropouts: [], dropoutCount: 0, freezes: [], said: [] };
    this.#terms = terms;
  }

  get heightCm(): number {
    return this.history.atCm[2] - this.standsAtCm;
  }

  /** Also true for one that has never had a position. */
  isSilentAt(timeS: number): boolean {
    const waitedS = timeS - this.history.heardS;
    return !(waitedS <= LONGEST_UPDATE_S || waitedS <= this.history.silentAfterS);
  }

  /** Its position has been repeated since then, although it was too fast to stop. NaN otherwise. */
  get stoppedDeadS(): number {
    const { movedS, heardS } = this.history;
    const isDead = heardS - movedS > LONGEST_UPDATE_S && this.#movingMps > this.#terms.stoppableMps;
    return isDead && this.heightCm >= STANDING_CM ? movedS : Number.NaN;
  }

  /** How long it has been silent while the recording ran. */
  silentSAt(timeS: number): number {
    return timeS - this.history.heardS - (this.#terms.missingS - this.#missingS);
  }

  /** A new sample, `stepCm` from the last; NaN for the first. Returns whether it flew there unbroken. */
  hear(
    { positionsCm, sampledAtS, isCut, followsGap, timeS: frameS }: FlightFrame,
    row: number,
    stepCm: number,
  ): boolean {
    const { history } = this;
    const timeS = sampledAtS[row];
    const upCm = positionsCm[row * 3 + 2];
    const wasMissing =
      this.#missingS !== this.#terms.missingS && (followsGap || timeS - history.heardS > LONGEST_UPDATE_S);
    const wasSilent = !Number.isNaN(stepCm) && (wasMissing || this.isSilentAt(timeS));
    const hasLeapt = !wasSilent && !isCut && this.#hasLeapt(timeS, stepCm);
    if (hasLeapt) this.record.freezes.push({ fromS: history.movedS, toS: timeS });
    if (hasLeapt) this.#noteDropout({ fromS: history.movedS, toS: timeS }, upCm);
    else if (wasSilent && this.silentSAt(timeS) > history.silentAfterS)
      this.#noteDropout({ fromS: history.heardS, toS: timeS }, upCm);
    this.step.hasResumed ||= wasSilent;
    this.#missingS = this.#terms.missingS;

    const isUnbroken = !(wasSilent || hasLeapt || isCut || Number.isNaN(stepCm));
    const hasGroundMoved = isCut && !wasSilent && this.record.isAircraft && !Number.isNaN(this.stoodAtS);
    if (hasGroundMoved) this.#moveGround(timeS, upCm);
    if (!isUnbroken) this.#sinceS = timeS;
    if (stepCm !== 0 || !isUnbroken) history.move(positionsCm, row, isUnbroken ? stepCm : Number.NaN, timeS, 0);
    history.hear(timeS, 0);
    this.frameS = frameS;
    if (Number.isNaN(stepCm) || (isCut && !this.flight && !hasGroundMoved)) this.#stand();
    if (Math.abs(this.heightCm) < STANDING_CM / 2) this.stoodAtS = timeS;
    this.#measureSpeed(timeS, stepCm !== 0 || !isUnbroken);
    if (this.section) this.#compare(this.section, timeS, positionsCm, row);
    this.#addToStep(timeS);
    return isUnbroken;
  }

  endStep(): void {
    const { step } = this;
    step.upBeforeCm = this.history.atCm[2];
    step.timeS = step.speedMps = step.deviationM = Number.NaN;
    step.hasResumed = false;
  }

  /** One that is first seen high up may be flying already. */
  #stand(): void {
    const [northCm, eastCm, upCm] = this.history.atCm;
    const groundCm = this.#terms.ground.heightCm(northCm, eastCm);
    this.standsAtCm = upCm - groundCm < this.#terms.takeOffCm ? upCm : groundCm;
  }

  /** A real aircraft jumps only with the anchor, and so does the place where it stood. */
  #moveGround(timeS: number, upCm: number): void {
    const { history } = this;
    const climbedCm = this.speedMps > 0 ? history.velocityCmps()[2] * (timeS - history.heardS) : 0;
    this.standsAtCm += upCm - history.atCm[2] - climbedCm;
  }

  #hasLeapt(timeS: number, stepCm: number): boolean {
    const { movedS, heardS, stepCm: stepBeforeCm } = this.history;
    if (!(timeS - movedS > LONGEST_UPDATE_S && heardS > movedS && this.#movingMps > FLYING_MPS)) return false;
    return stepCm > Math.max(LEAP_CM, Math.min(1.5 * stepBeforeCm, (100 * this.#movingMps * (timeS - movedS)) / 2));
  }

  #noteDropout(dropout: Span, upCm: number): void {
    if (!this.flight && upCm - this.standsAtCm < this.#terms.takeOffCm) return;
    const { dropouts } = this.record;
    const lengthOf = ({ fromS, toS }: Span): number => toS - fromS;
    if (dropouts.length < MOST_DROPOUTS) dropouts.push(dropout);
    else if (lengthOf(dropout) > lengthOf(dropouts[MOST_DROPOUTS - 1])) dropouts[MOST_DROPOUTS - 1] = dropout;
    this.record.dropoutCount++;
    if (this.flight) this.flight.dropouts++;
  }

  /** A sender may repeat a position until it has the next, so a short rest keeps the speed. */
  #measureSpeed(timeS: number, hasMoved: boolean): void {
    const { history } = this;
    if (hasMoved) {
      const velocityCmps = history.velocityCmps();
      const speedMps = Math.sqrt(velocityCmps[0] ** 2 + velocityCmps[1] ** 2 + velocityCmps[2] ** 2) / 100;
      this.speedMps = this.#movingMps = history.hasVelocity ? speedMps : Number.NaN;
      return;
    }
    const restS = timeS - history.movedS;
    const hasStood = restS > LONGEST_UPDATE_S || (history.movedS === this.#sinceS && this.heightCm < STANDING_CM);
    if (hasStood) this.speedMps = this.#terms.hasSampleTimes ? 0 : Number.NaN;
  }

  #compare(section: Section, timeS: number, positionsCm: Float32Array, row: number): void {
    const { plan, maxDeviationM } = this.#terms;
    const deviationM = plan ? plan.measureM(section, timeS, positionsCm, row, this.isDisarmed) : Number.NaN;
    this.deviationM = deviationM;
    const { flight, record } = this;
    if (flight && deviationM >= 0) {
      flight.worstDeviationM = worstOf("most", flight.worstDeviationM, deviationM);
      flight.deviationSumM += deviationM;
      flight.deviations++;
    }
    if (!(deviationM > maxDeviationM)) return;
    record.stray ??= { fromS: timeS, worstM: deviationM, limitM: maxDeviationM };
    record.stray.worstM = Math.max(record.stray.worstM, deviationM);
  }

  #addToStep(timeS: number): void {
    const { step } = this;
    const { atCm } = this.history;
    step.speedMps = worstOf("most", step.speedMps, this.speedMps);
    step.deviationM = worstOf("most", step.deviationM, this.deviationM);
    const isPeak = Math.abs(step.upCm - step.upBeforeCm) > Math.abs(atCm[2] - step.upBeforeCm) + PEAK_CM;
    if (isPeak && !Number.isNaN(step.timeS)) return;
    step.timeS = timeS;
    step.northCm = atCm[0];
    step.eastCm = atCm[1];
    step.upCm = atCm[2];
  }
}
