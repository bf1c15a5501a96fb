import { DynamicDrawUsage, InstancedBufferAttribute, Vector3 } from "three";
import type { Attitudes, Frame, Poses } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { uploadFirst } from "../marks/dynamic-geometry.ts";
import { aimAlongPath, FASTEST_TURN_DEG_PER_S, turnDeg } from "./path-attitude.ts";

/** The time constants with which a path's velocity and acceleration are smoothed. */
const LAG_S = { velocity: 0.2, acceleration: 0.4 };
/** A longer gap or a faster step is a jump, not motion. */
const JUMP = { gapS: 2.5, speedMps: 100 };
const UNSEEN_DEG = 0.05;
const motion = { velocityMps: new Vector3(), accelerationMps2: new Vector3() };
const [sampleM, lastM, change] = [new Vector3(), new Vector3(), new Vector3()];
const aim = { roll: 0, pitch: 0, yaw: 0 };

/** The attitude of every drone that is drawn as a mesh: as reported, or else along its path. Its arrays are by id. */
export class SwarmAttitudes {
  /** Roll, pitch and yaw by slot, for `instancedSwarm`'s `attitudeDeg`. */
  readonly attribute = new InstancedBufferAttribute(new Float32Array(MAX_DRONES * 3), 3).setUsage(DynamicDrawUsage);
  readonly #aimsDeg = new Float32Array(MAX_DRONES * 3);
  readonly #shownDeg = new Float32Array(MAX_DRONES * 3);
  readonly #positionsM = new Float64Array(MAX_DRONES * 3);
  readonly #velocitiesMps = new Float32Array(MAX_DRONES * 3);
  readonly #accelerationsMps2 = new Float32Array(MAX_DRONES * 3);
  readonly #sampledAtS = new Float64Array(MAX_DRONES).fill(-Infinity);
  /** 1 once a step of its path is known. */
  readonly #hasMoved = new Uint8Array(MAX_DRONES);
  /** The number of the last report in which it had an attitude, or 0 if it has none. */
  readonly #reportOfId = new Uint32Array(MAX_DRONES);
  #report = 1;

  /** Replaces the last report. All zeros is no attitude, unless the drone had one in that. */
  report({ ids, attitudesDeg }: Pick<Attitudes, "ids" | "attitudesDeg">): void {
    const last = this.#report++;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const size = change.fromArray(attitudesDeg, row * 3).manhattanLength();
      if (!Number.isFinite(size) || (size === 0 && this.#reportOfId[id] === 0)) continue;
      // Zeros also end an attitude from before a cut, which a hovering drone would keep.
      change.toArray(this.#aimsDeg, id * 3);
      this.#reportOfId[id] = size > 0 || this.#reportOfId[id] === last ? this.#report : 0;
    }
  }

  /** Call it at a cut: another show may have no attitudes. */
  forgetReports(): void {
    this.#report++;
  }

  /** A drone without a time of its own was sampled at `timeMs`. */
  observe(frame: Pick<Frame, "ids" | "count" | "positionsCm" | "timeMs"> & Partial<Pick<Frame, "placedAtMs">>): void {
    const { ids, count, positionsCm, placedAtMs, timeMs } = frame;
    for (let row = 0; row < count; row++) {
      const timeS = (placedAtMs?.[row] || timeMs) / 1000;
      const gapS = timeS - this.#sampledAtS[ids[row]];
      if (gapS === 0) continue;
      this.#sampledAtS[ids[row]] = timeS;
      sceneFromStage(positionsCm[row * 3], positionsCm[row * 3 + 1], positionsCm[row * 3 + 2], sampleM);
      this.#step(ids[row], gapS);
    }
  }

  /** Takes a show's poses at a time, as a video has them. */
  follow(poses: Poses, timeS: number): void {
    this.report(poses);
    this.observe({ ...poses, count: poses.ids.length, timeMs: timeS * 1000 });
  }

  /** Turns each drone this share of the way to its attitude. Returns whether any looks different. */
  draw({ ids, count }: Pick<ShownSwarm, "ids" | "count">, share: number): boolean {
    const [aimsDeg, shownDeg, drawnDeg] = [this.#aimsDeg, this.#shownDeg, this.attribute.array];
    let isChanged = false;
    for (let slot = 0; slot < count; slot++) {
      for (let axis = 0; axis < 3; axis++) {
        const at = ids[slot] * 3 + axis;
        const offDeg = turnDeg(shownDeg[at], aimsDeg[at]);
        shownDeg[at] = aimsDeg[at] - (Math.abs(offDeg) < UNSEEN_DEG ? 0 : offDeg * (1 - share));
        isChanged ||= drawnDeg[slot * 3 + axis] !== shownDeg[at];
        drawnDeg[slot * 3 + axis] = shownDeg[at];
      }
    }
    if (isChanged) uploadFirst(this.attribute, count * 3);
    return isChanged;
  }

  #step(id: number, gapS: number): void {
    const at = id * 3;
    const { velocityMps, accelerationMps2 } = motion;
    const stepMps = change.subVectors(sampleM, lastM.fromArray(this.#positionsM, at)).divideScalar(gapS);
    const isJump = !(gapS > 0 && gapS <= JUMP.gapS && stepMps.lengthSq() < JUMP.speedMps ** 2);
    const isFirst = !this.#hasMoved[id];
    if (isJump || isFirst) {
      if (isJump) stepMps.setScalar(0);
      velocityMps.copy(stepMps);
      accelerationMps2.setScalar(0);
    } else {
      const gainMps = stepMps
        .sub(velocityMps.fromArray(this.#velocitiesMps, at))
        .multiplyScalar(gapS / (gapS + LAG_S.velocity));
      velocityMps.add(gainMps);
      accelerationMps2
        .fromArray(this.#accelerationsMps2, at)
        .lerp(gainMps.divideScalar(gapS), gapS / (gapS + LAG_S.acceleration));
    }
    this.#hasMoved[id] = isJump ? 0 : 1;
    sampleM.toArray(this.#positionsM, at);
    velocityMps.toArray(this.#velocitiesMps, at);
    accelerationMps2.toArray(this.#accelerationsMps2, at);
    if (this.#reportOfId[id] === this.#report) return;
    aim.yaw = this.#aimsDeg[at + 2];
    aimAlongPath(aim, motion, isJump || isFirst ? 180 : FASTEST_TURN_DEG_PER_S * gapS);
    change.set(aim.roll, aim.pitch, turnDeg(0, aim.yaw)).toArray(this.#aimsDeg, at);
  }
}
