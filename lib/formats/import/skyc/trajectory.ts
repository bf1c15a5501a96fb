// A Bézier segment of up to two control points is exactly a smooth key's cubic, given the slopes at its ends.

import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { skycMessages } from "#contract/messages/skyc-import.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import { LINEAR, SMOOTH } from "#model/curves/segment.ts";
import { STAGE_SIGNS } from "../show-builder/drone-files.ts";
import type { JsonNode } from "./json-node.ts";

// A point is a show time, then three numbers each for its position and for the slopes at the start and at the end of
// the segment that arrives at it. The slopes of a straight segment are NaN.
const POSITION = 1;
const START_SLOPE = 4;
const END_SLOPE = 7;
const POINT_SIZE = 10;
const STEPS_PER_CURVE = 32;
/** Trajectories that were read ahead are cached up to this size; the others are read twice. */
const KEPT_BYTES = 128 * 2 ** 20;

/** At least one point, in stage centimetres. */
export type Trajectory = Float64Array;

async function readTrajectory(node: JsonNode): Promise<Trajectory> {
  if (!node.isPresent) throw node.fault(skycMessages.skycValueMissing);
  await node.expectFirstVersion();
  const takeoffS = (await node.at("takeoffTime")).number() ?? 0;
  return trajectoryOf(await node.at("points"), takeoffS);
}

export function homeOf(trajectory: Trajectory): { x: number; y: number } {
  return { x: trajectory[POSITION], y: trajectory[POSITION + 1] };
}

/** The farthest that it goes from its first point, horizontally. */
export function reachCm(trajectory: Trajectory): number {
  let farthestCm = 0;
  for (let at = POINT_SIZE; at < trajectory.length; at += POINT_SIZE) {
    const spanS = trajectory[at] - trajectory[at - POINT_SIZE];
    const steps = Number.isNaN(trajectory[at + START_SLOPE]) ? 1 : STEPS_PER_CURVE;
    const awayCm = (axis: number, share: number): number => {
      const fromCm = trajectory[at - POINT_SIZE + POSITION + axis];
      const riseCm = trajectory[at + POSITION + axis] - fromCm;
      // The cubic Hermite curve, as its chord plus an offset that is 0 at both ends.
      const startCm = trajectory[at + START_SLOPE + axis] * spanS - riseCm;
      const endCm = trajectory[at + END_SLOPE + axis] * spanS - riseCm;
      const bulgeCm = share === 1 ? 0 : share * (1 - share) * ((1 - share) * startCm - share * endCm);
      return fromCm + share * riseCm + bulgeCm - trajectory[POSITION + axis];
    };
    for (let step = 1; step <= steps; step++) {
      farthestCm = Math.max(farthestCm, Math.hypot(awayCm(0, step / steps), awayCm(1, step / steps)));
    }
  }
  return farthestCm;
}

export function addTrajectoryKeys(trajectory: Trajectory, keys: Pick<PackBuilder, "addKey">): void {
  const end = trajectory.length;
  for (let axis = 0; axis < 3; axis++) {
    for (let at = 0; at < end; at += POINT_SIZE) {
      const inSlope = trajectory[at + END_SLOPE + axis];
      const outSlope = at + POINT_SIZE < end ? trajectory[at + POINT_SIZE + START_SLOPE + axis] : Number.NaN;
      const shape = Number.isNaN(outSlope) ? LINEAR : SMOOTH;
      keys.addKey(axis, trajectory[at], trajectory[at + POSITION + axis], shape, inSlope, outSlope);
    }
  }
}

function trajectoryOf(node: JsonNode, takeoffS: number): Trajectory {
  const points = node.list();
  if (points.length === 0) throw node.fault(skycMessages.skycListEmpty);
  const trajectory = new Float64Array(points.length * POINT_SIZE).fill(Number.NaN);
  for (let index = 0; index < points.length; index++) {
    const point = points[index];
    if (!isPoint(point)) throw node.fault(skycMessages.skycBadPoint, { index });
    const position = point[1];
    const controls = point[2] ?? [];
    const at = index * POINT_SIZE;
    const timeS = point[0] + takeoffS;
    const spanS = index > 0 ? timeS - trajectory[at - POINT_SIZE] : 0;
    if (spanS < 0) throw node.fault(skycMessages.skycTimeGoesBack, { index });
    if (timeS < 0 || timeS > SHOW_LIMITS.durationS) {
      throw node.fault(skycMessages.skycTimeOutOfRange, { timeS, index, mostS: SHOW_LIMITS.durationS });
    }
    if (controls.length > 2) throw node.fault(skycMessages.skycTooManyControls, { count: controls.length, index });
    trajectory[at] = timeS;
    for (let axis = 0; axis < 3; axis++) {
      const scale = STAGE_SIGNS[axis] * CM_PER_M;
      const toCm = position[axis] * scale;
      trajectory[at + POSITION + axis] = toCm;
      if (controls.length === 0 || spanS === 0) continue;
      const fromCm = trajectory[at - POINT_SIZE + POSITION + axis];
      const degreePerS = (controls.length + 1) / spanS;
      trajectory[at + START_SLOPE + axis] = (controls[0][axis] * scale - fromCm) * degreePerS;
      trajectory[at + END_SLOPE + axis] = (toCm - controls[controls.length - 1][axis] * scale) * degreePerS;
    }
  }
  return trajectory;
}

function isPoint(value: unknown): value is [number, number[], (number[][] | null)?] {
  if (!Array.isArray(value) || !Number.isFinite(value[0]) || !isVector(value[1])) return false;
  const controls: unknown = value[2] ?? [];
  return Array.isArray(controls) && controls.every(isVector);
}

function isVector(value: unknown): boolean {
  return Array.isArray(value) && Number.isFinite(value[0]) && Number.isFinite(value[1]) && Number.isFinite(value[2]);
}

/**
 * The drones' trajectories, and the show's end, which is that of the longest. Finding the end takes reading them all,
 * so that is deferred until a drone's lights or yaw run past the latest end so far.
 */
export class TrajectoryReader {
  /** Of the trajectories read so far. */
  endS = 0;
  isEndKnown = false;
  readonly #drones: JsonNode;
  readonly #kept = new Map<number, Trajectory>();
  #firstUnread = 0;

  constructor(drones: JsonNode) {
    this.#drones = drones;
  }

  /** Each drone's is taken once, in order. */
  async take(index: number): Promise<Trajectory> {
    const kept = this.#kept.get(index);
    this.#kept.delete(index);
    this.#firstUnread = index + 1;
    return kept ?? this.#read(index);
  }

  /** `onRead` is told how many have been read ahead. */
  async findEnd(onRead: (count: number) => void): Promise<void> {
    let bytes = 0;
    const first = this.#firstUnread;
    for (let index = first; index < this.#drones.list().length; index++) {
      const trajectory = await this.#read(index);
      bytes += trajectory.byteLength;
      if (bytes <= KEPT_BYTES) this.#kept.set(index, trajectory);
      onRead(index - first + 1);
    }
    this.isEndKnown = true;
  }

  async #read(index: number): Promise<Trajectory> {
    const trajectory = await readTrajectory(await this.#drones.at(index, "settings", "trajectory"));
    this.endS = Math.max(this.endS, trajectory[trajectory.length - POINT_SIZE]);
    return trajectory;
  }
}
