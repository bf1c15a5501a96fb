import type { Fence, Limits, LiveKind, Measure } from "#contract/limits/safety-limits.ts";

/** North, east and up, in centimetres. */
export interface Place {
  x: number;
  y: number;
  z: number;
}

/** The swarm at one moment. The checker keeps none of its arrays. */
export interface Frame {
  /** Never less than that of the frame before, except at a cut. */
  timeS: number;
  ids: ArrayLike<number>;
  /** North, east and up for each row. NaN for a drone that is absent. */
  positionsCm: ArrayLike<number>;
  /** When each row's position was sampled, if not all at `timeS`. A drone whose time stands still has sent nothing. */
  sampledAtS?: ArrayLike<number> | undefined;
  /** How far sample times may be off, for each row or for all. What such an error can explain is no violation. */
  jitterS?: ArrayLike<number> | number | undefined;
  /** For each row. Equal for drones that have lately been sampled together, and so share their timing error. */
  syncKeys?: ArrayLike<number> | undefined;
  /** The drones jumped here, and did not fly. The checker also notices when much of the swarm jumps at once. */
  isCut?: boolean | undefined;
  /** Seconds of flight in a second of these times: 2 for a show played at double speed. */
  rate?: number | undefined;
  /** For each row, how far late samples may make it lag. A pair that this could bring too close is unchecked. */
  lagsCm?: ArrayLike<number> | undefined;
}

/** A limit that is broken in one frame. Values are in the unit of the limit; a fence's is metres on the wrong side. */
export interface FrameViolation {
  kind: LiveKind;
  /** Ascending: one drone, a pair, or all that are in a cluster. */
  droneIds: ArrayLike<number>;
  /** There are too many pairs to list. A frame's clusters are one violation. */
  isCluster: boolean;
  /** At or before the frame's time, by a few seconds at most while frames keep coming. */
  timeS: number;
  value: number;
  limit: number;
  /** Set for a fence. */
  fence: Fence | undefined;
  positionCm: Place;
}

/** Why a drone could not be checked. */
export type UncheckedCause =
  | "notHeard"
  | "positionFrozen"
  | "swarmJumped"
  | "distanceUncertain"
  | "boundaryUncertain"
  | "beyondTerrain"
  | "tooDense"
  | "tooSlow";

export interface FrameSink {
  /** The object and its parts are used again for the next violation, so copy what you keep. */
  violation(violation: Readonly<FrameViolation>): void;
  unchecked(cause: UncheckedCause, id: number, fromS: number, toS: number): void;
}

export interface Extreme {
  /** Infinity for a distance, and -Infinity otherwise, if the frame had nothing to measure. */
  value: number;
  timeS: number;
  droneId: number;
  /** The second of a pair, or -1. */
  otherId: number;
}

/** The distance is that of the closest pair that is not exempt, if one is within about four times the limit. */
export type Extremes = Record<Measure, Extreme>;

export interface FrameResult {
  drones: number;
  extremes: Extremes;
}

/** Positions come in whole centimetres, so a limit is broken only by more than this. */
export const ROUNDING_CM = 1;

/** A position unchanged for longer than this is not just awaiting its next update: the drone is stationary, or silent. */
export const LONGEST_UPDATE_S = 1.25;

/** A drone that brakes within the limit is never faster than this over its last update. */
export function stoppableCmps({ maxAccelerationMps2 }: Limits): number {
  return (100 * maxAccelerationMps2 * LONGEST_UPDATE_S) / 2;
}
