import type { FindingKind, Measure } from "../limits.ts";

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
  /** For each row. Equal for drones whose samples have lately all come together, and whose times are off alike. */
  rhythms?: ArrayLike<number> | undefined;
  /** The drones jumped here, and did not fly. The checker also notices when much of the swarm jumps at once. */
  isCut?: boolean | undefined;
  /** Seconds of flight in a second of these times: 2 for a show played at double speed. */
  rate?: number | undefined;
  /** Pairs are compared where they are, and not on their way here, which in a dense swarm costs many times as much. */
  isGlance?: boolean | undefined;
}

/** A limit that is broken in one frame. Values are in the unit of the limit; a fence's is metres on the wrong side. */
export interface FrameViolation {
  kind: FindingKind;
  /** Ascending: one drone, a pair, or all that are in a crowd. */
  droneIds: ArrayLike<number>;
  /** There are too many pairs to list. A frame's crowds are one violation. */
  isCrowd: boolean;
  /** At or before the frame's time, by 1.5 s at most while frames keep coming. */
  timeS: number;
  value: number;
  xCm: number;
  yCm: number;
  zCm: number;
}

/** The object is used again for the next violation, so copy what you keep. */
export type ViolationSink = (violation: Readonly<FrameViolation>) => void;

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
  isCut: boolean;
  /** The pair check reached its bound on work, and left pairs out. */
  isCapped: boolean;
  extremes: Extremes;
}

/** Positions come in whole centimetres, so a limit is broken only by more than this. */
export const ROUNDING_CM = 1;
