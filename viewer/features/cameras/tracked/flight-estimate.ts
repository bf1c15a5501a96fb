import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import { type AttitudeDeg, aimAlongPath, FASTEST_TURN_DEG_PER_S } from "#scene/airframes/path-attitude.ts";
import type { Point } from "#session/swarm/scene-frame.ts";
import { MotionFilter } from "./motion-filter.ts";

/** For this long after a reset the heading snaps: the drone was flying before it was first seen. */
const SETTLING_S = 0.25;
/** After a longer gap between samples, the estimate is reset. */
const LONGEST_GAP_S = 2.5;
/** A sample is overdue after two intervals plus `after`; the velocity then decays within `fade`. */
const OVERDUE_S = { after: 0.3, fade: 0.3 };
/**
 * A sample has jumped if it is further from where the drone was heading than these allow: a share of its speed, a
 * manoeuvre, and noise. Until there is a speed, it may be anything up to `unknownMps`.
 */
const JUMP = { share: 0.5, manoeuvreMps2: 10, noiseM: 0.1, unknownMps: 60 };
const LONGEST_SWING_S = 0.5;
const expectedM = new Vector3();
const euler = new Euler(0, 0, 0, "YXZ");

/**
 * The rotation in scene coordinates for an attitude, for a body whose nose is −z and whose top is +y, like a camera.
 */
export function sceneFromAttitude({ roll, pitch, yaw }: AttitudeDeg, rotation: Quaternion): Quaternion {
  const { DEG2RAD } = MathUtils;
  return rotation.setFromEuler(euler.set(pitch * DEG2RAD, -yaw * DEG2RAD, -roll * DEG2RAD));
}

export function attitudeInRow(attitudesDeg: ArrayLike<number>, row: number): AttitudeDeg {
  return { roll: attitudesDeg[row * 3], pitch: attitudesDeg[row * 3 + 1], yaw: attitudesDeg[row * 3 + 2] };
}

/**
 * Estimates one drone's motion, in scene coordinates, from samples at any rate. `observe` each sample, `advanceTo` each
 * frame's time on the same clock, and read the fields. If the data has no attitude, heading and bank are derived from
 * the path.
 */
export class FlightEstimate {
  readonly positionM = new Vector3();
  readonly velocityMps = new Vector3();
  readonly accelerationMps2 = new Vector3();
  /** See `sceneFromAttitude`. */
  readonly rotation = new Quaternion();
  /** The same as angles; yaw is from 0 to 360. */
  readonly attitudeDeg: AttitudeDeg = { roll: 0, pitch: 0, yaw: 0 };
  /** The data includes an attitude. All zeros does not count, since data without one reads the same. */
  hasAttitude = false;
  readonly #filter = new MotionFilter();
  readonly #sampleM = new Vector3();
  /** The error that the newest sample revealed. It decays, so that the fields never jump. */
  readonly #correction = {
    atS: 0,
    positionM: new Vector3(),
    velocityMps: new Vector3(),
    accelerationMps2: new Vector3(),
  };
  readonly #swing = { from: new Quaternion(), to: new Quaternion(), startS: 0, durationS: 0 };
  readonly #aimDeg: AttitudeDeg = { roll: 0, pitch: 0, yaw: 0 };
  #firstAtS = 0;
  #sampledAtS = -Infinity;
  #shownAtS = -Infinity;
  #turnedAtS = -Infinity;

  /** Call it at a cut: the next sample is then shown at once. */
  reset(): void {
    this.#sampledAtS = this.#shownAtS = this.#turnedAtS = -Infinity;
    this.hasAttitude = false;
    this.#aimDeg.roll = this.#aimDeg.pitch = 0;
  }

  /** Call it before observing a sample that may follow a cut. That includes every keyframe that a slow station gets. */
  expectCut(timeS: number, positionM: Point): void {
    const { velocityMps, intervalS } = this.#filter;
    const gapS = timeS - this.#sampledAtS;
    const doubtMps = intervalS ? velocityMps.length() * JUMP.share + JUMP.manoeuvreMps2 * gapS : JUMP.unknownMps;
    expectedM.copy(this.#sampleM).addScaledVector(velocityMps, gapS);
    if (expectedM.distanceTo(positionM) > JUMP.noiseM + doubtMps * gapS) this.reset();
    // Another show may have no attitudes.
    this.hasAttitude = false;
  }

  /** A sample with the same time as the last updates only the attitude. An earlier one resets the estimate. */
  observe(timeS: number, positionM: Point, attitudeDeg?: AttitudeDeg): void {
    const gapS = timeS - this.#sampledAtS;
    if (gapS < 0 || gapS > LONGEST_GAP_S) this.#start(timeS, positionM);
    else if (gapS > 0) this.#move(timeS, gapS, positionM);
    if (attitudeDeg) this.observeAttitude(timeS, attitudeDeg);
  }

  /** For attitudes that come at other times than positions. */
  observeAttitude(timeS: number, { roll, pitch, yaw }: AttitudeDeg): void {
    const aim = this.#aimDeg;
    const isNew = this.hasAttitude ? roll !== aim.roll || pitch !== aim.pitch || yaw !== aim.yaw : roll || pitch || yaw;
    if (!isNew || !Number.isFinite(roll + pitch + yaw)) return;
    Object.assign(aim, { roll, pitch, yaw });
    this.#swingToAim(timeS, this.hasAttitude ? Math.min(timeS - this.#turnedAtS, LONGEST_SWING_S) : 0);
    this.hasAttitude = true;
    this.#turnedAtS = timeS;
  }

  /** The fields depend on the time alone, not on how often this is called. */
  advanceTo(timeS: number): this {
    if (this.#sampledAtS === -Infinity) return this;
    this.#shownAtS = timeS;
    this.#predict(timeS);
    const correction = this.#correction;
    const left = Math.exp(-Math.max(0, timeS - correction.atS) / (this.#filter.intervalS || 1));
    this.positionM.addScaledVector(correction.positionM, left);
    this.velocityMps.addScaledVector(correction.velocityMps, left);
    this.accelerationMps2.addScaledVector(correction.accelerationMps2, left);

    euler.setFromQuaternion(this.#rotationAt(timeS, this.rotation));
    this.attitudeDeg.roll = -euler.z * MathUtils.RAD2DEG;
    this.attitudeDeg.pitch = euler.x * MathUtils.RAD2DEG;
    this.attitudeDeg.yaw = (360 - euler.y * MathUtils.RAD2DEG) % 360;
    return this;
  }

  #start(timeS: number, positionM: Point): void {
    this.reset();
    this.#firstAtS = this.#sampledAtS = timeS;
    this.#filter.start(this.#sampleM.copy(positionM));
    this.#correction.positionM.setScalar(0);
    this.#correction.velocityMps.setScalar(0);
    this.#correction.accelerationMps2.setScalar(0);
    this.#swingToAim(timeS, 0);
  }

  #move(timeS: number, gapS: number, positionM: Point): void {
    const correction = this.#correction;
    // Samples arrive late, when a later time has already been drawn.
    const atS = Math.max(timeS, this.#shownAtS);
    this.advanceTo(atS);
    correction.atS = atS;
    correction.positionM.copy(this.positionM);
    correction.velocityMps.copy(this.velocityMps);
    correction.accelerationMps2.copy(this.accelerationMps2);
    const isSettling = this.#sampledAtS - this.#firstAtS < SETTLING_S;
    this.#sampledAtS = timeS;
    this.#filter.add(gapS, this.#sampleM.copy(positionM));
    this.#predict(atS);
    correction.positionM.sub(this.positionM);
    correction.velocityMps.sub(this.velocityMps);
    correction.accelerationMps2.sub(this.accelerationMps2);
    if (this.hasAttitude) return;
    aimAlongPath(this.#aimDeg, this.#filter, isSettling ? 180 : FASTEST_TURN_DEG_PER_S * gapS);
    // Longer than an interval, so that the next sample arrives before the rotation ends.
    this.#swingToAim(timeS, this.#filter.intervalS * 1.25);
  }

  #predict(timeS: number): void {
    const { velocityMps, accelerationMps2, intervalS } = this.#filter;
    const ageS = Math.max(0, timeS - this.#sampledAtS);
    const dueS = 2 * intervalS + OVERDUE_S.after;
    const trust = 1 - MathUtils.smoothstep(ageS, dueS, dueS + OVERDUE_S.fade);
    const aheadS = Math.min(ageS, dueS) * trust;
    this.positionM
      .copy(this.#sampleM)
      .addScaledVector(velocityMps, aheadS)
      .addScaledVector(accelerationMps2, aheadS ** 2 / 2);
    this.velocityMps.copy(velocityMps).multiplyScalar(trust);
    this.accelerationMps2.copy(accelerationMps2).multiplyScalar(trust);
  }

  #swingToAim(timeS: number, durationS: number): void {
    const swing = this.#swing;
    const startS = Math.max(timeS, this.#shownAtS);
    this.#rotationAt(startS, swing.from);
    sceneFromAttitude(this.#aimDeg, swing.to);
    swing.startS = startS;
    swing.durationS = durationS;
  }

  #rotationAt(timeS: number, rotation: Quaternion): Quaternion {
    const { from, to, startS, durationS } = this.#swing;
    return rotation.copy(from).slerp(to, durationS > 0 ? MathUtils.clamp((timeS - startS) / durationS, 0, 1) : 1);
  }
}
