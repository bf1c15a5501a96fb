import type { HeightReference } from "#contract/limits/api-enums.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { RADIANS_PER_DEGREE } from "#core/geo/units.ts";

/** What a barometer may drift while a drone stands on the ground. */
export const GROUND_SLACK_M = 3;
/** An aircraft has taken off once it is this far above or below where it stood. */
const TAKE_OFF_M = 1.5;
/** A smaller change of its home's altitude, from one position to the next, is noise. */
const HOME_STEP_M = 1;
/** Autopilots set their home as they arm, and the heartbeat that says so may come first. */
const ARMING_MS = 3000;
/** Hysteresis: a take-off point counts as on the stage's ground until it is this many GPS errors away. */
const HYSTERESIS = 1.25;
/** More than a parked receiver wanders: about 5 m. */
const WANDER_DEG = 4.5e-5;

/** A GPS position. The relative altitude is above the aircraft's home, and NaN in a message that has none. */
export type Fix = GeoPoint & { relativeAltitudeM: number };

/**
 * One aircraft's height. It keeps the altitude of its take-off point as its own GPS reads it, so that a height above
 * that point is free of the GPS's error, and decides whether that point is on the stage's ground.
 */
export class Height {
  /** Its height on stage is that above its take-off point, and not that above the anchor's altitude. */
  isFromHome = false;
  /** NaN while it is unknown. */
  takeOffAltitudeM = Number.NaN;
  /** Until it is disarmed on the ground again. */
  hasTakenOff = false;
  /** It has been seen at its take-off point. */
  hasStood = false;
  /** It has left the spot where it stood, or was first seen. */
  hasStrayed = false;
  readonly firstAtMs: number;

  // Fixes are copied into these two: one that is kept until the next costs the garbage collector far more.
  readonly #start: GeoPoint;
  /** The latest with a relative altitude, and its change from the one before. */
  readonly #last = { altitudeM: Number.NaN, relativeAltitudeM: Number.NaN };
  #climbM = 0;
  /** How far above the take-off point its home was moved in flight. */
  #homeLiftM = 0;
  #disarmedAtMs = Number.NEGATIVE_INFINITY;

  constructor({ latitude, longitude, altitudeM }: Fix, atMs: number) {
    this.#start = { latitude, longitude, altitudeM };
    this.firstAtMs = atMs;
  }

  upM(altitudeM: number, groundAltitudeM: number): number {
    return altitudeM - (this.isFromHome ? this.takeOffAltitudeM : groundAltitudeM);
  }

  /** Returns whether the take-off point was set anew, which may move the aircraft on stage though it did not fly. */
  hear(fix: Fix, isArmed: boolean | undefined, errorM: number, atMs: number): boolean {
    const isSetAnew = this.#followTakeOff(fix, isArmed, errorM, atMs);
    if (!Number.isNaN(fix.relativeAltitudeM)) {
      this.#last.altitudeM = fix.altitudeM;
      this.#last.relativeAltitudeM = fix.relativeAltitudeM;
    }
    return isSetAnew;
  }

  /** Returns whether the reference has changed. */
  chooseReference(setting: HeightReference, groundAltitudeM: number, errorM: number): boolean {
    const was = this.isFromHome;
    const offM = Math.abs(this.takeOffAltitudeM - groundAltitudeM);
    const mostOffM = setting === "home" ? Number.POSITIVE_INFINITY : errorM * (was ? HYSTERESIS : 1);
    this.isFromHome = setting !== "sea" && offM <= mostOffM;
    return this.isFromHome !== was;
  }

  #followTakeOff(fix: Fix, isArmed: boolean | undefined, errorM: number, atMs: number): boolean {
    const { altitudeM, relativeAltitudeM } = fix;
    const hasRelative = !Number.isNaN(relativeAltitudeM);
    const hasLast = !Number.isNaN(this.#last.relativeAltitudeM);
    if (isArmed === false) this.#disarmedAtMs = atMs;
    if (isArmed === false && !(Math.abs(relativeAltitudeM) > GROUND_SLACK_M)) return this.#standAt(fix);

    let isSetAnew = false;
    if (hasRelative && hasLast) isSetAnew = this.#followHome(fix, isArmed, errorM, atMs);
    else if (hasRelative) [this.takeOffAltitudeM, isSetAnew] = [altitudeM - relativeAltitudeM, true];
    const awayM = Math.abs(altitudeM - this.takeOffAltitudeM);
    this.hasTakenOff ||= awayM > TAKE_OFF_M;
    this.hasStood ||= awayM <= TAKE_OFF_M;
    this.hasStrayed ||= degreesApart(fix, this.#start) > WANDER_DEG;
    return isSetAnew;
  }

  #standAt(fix: Fix): true {
    this.takeOffAltitudeM = fix.altitudeM - (fix.relativeAltitudeM || 0);
    this.#start.latitude = fix.latitude;
    this.#start.longitude = fix.longitude;
    this.#start.altitudeM = fix.altitudeM;
    this.#homeLiftM = this.#climbM = 0;
    this.hasTakenOff = this.hasStrayed = false;
    this.hasStood = true;
    return true;
  }

  #followHome(fix: Fix, isArmed: boolean | undefined, errorM: number, atMs: number): boolean {
    const last = this.#last;
    const { altitudeM, relativeAltitudeM } = fix;
    if (relativeAltitudeM === 0 && last.relativeAltitudeM === 0) {
      // Some senders always say 0, and climb by their altitude alone. A descent on the spot is only the receiver
      // settling.
      const isSettling = isArmed === undefined && !this.hasTakenOff && !this.hasStrayed;
      const isInError = this.#start.altitudeM - altitudeM <= errorM;
      if (isSettling && isInError) this.takeOffAltitudeM = Math.min(this.takeOffAltitudeM, altitudeM);
      // An aircraft that moves away without climbing was already airborne.
      const wasFlying = this.hasStrayed && !this.hasTakenOff && this.hasStood && !Number.isFinite(this.#disarmedAtMs);
      if (wasFlying) [this.takeOffAltitudeM, this.hasStood] = [Number.NaN, false];
      return wasFlying;
    }

    const [altitudeStepM, relativeStepM] = [altitudeM - last.altitudeM, relativeAltitudeM - last.relativeAltitudeM];
    const homeStepM = altitudeStepM - relativeStepM;
    // Either the home was moved or the altitude was corrected. The one that changed is the one that breaks the climb
    // rate.
    const isHomeMoved =
      Math.abs(homeStepM) > HOME_STEP_M &&
      Math.abs(relativeStepM - this.#climbM) > 2 * Math.abs(altitudeStepM - this.#climbM);
    const isLow = Math.abs(last.altitudeM - this.takeOffAltitudeM) <= GROUND_SLACK_M;
    const isArming = Math.abs(relativeAltitudeM) < HOME_STEP_M && (isLow || atMs - this.#disarmedAtMs < ARMING_MS);
    if (isHomeMoved && isArming) return this.#standAt(fix);
    if (isHomeMoved) this.#homeLiftM += homeStepM;
    this.#climbM = isHomeMoved ? altitudeStepM : relativeStepM;
    this.takeOffAltitudeM = altitudeM - relativeAltitudeM - this.#homeLiftM;
    return last.relativeAltitudeM === 0;
  }
}

function degreesApart(a: GeoPoint, b: GeoPoint): number {
  const across = (a.longitude - b.longitude) * Math.cos(a.latitude * RADIANS_PER_DEGREE);
  return Math.sqrt((a.latitude - b.latitude) ** 2 + across ** 2);
}
