import type { Targets } from "#engines/simulation/targets.ts";

export interface PlanSample {
  showId: string;
  cuts: number;
  cutToS: number;
  timeS: number;
  rate: number;
  ids: Uint16Array;
  positionsCm: Float32Array;
  colors: Uint8Array;
}

/** The planned motion of all drones between two cuts, as a function of show time. */
export interface Trajectory {
  readonly latest: PlanSample;
  /** Unset until something is known. It ends no later than the clock. */
  readonly span: { fromS: number; untilS: number } | undefined;
  /** Its velocities are known. */
  readonly hasMotion: boolean;
  /** Returns false for a sample that does not continue the last, as after a seek. */
  extend(sample: PlanSample): boolean;
  /** The returned arrays are reused by the next call. */
  at(timeS: number): Targets;
  /** Nothing before this time will be asked for again. */
  forget(beforeS: number): void;
}

export function continues(sample: PlanSample, last: PlanSample): boolean {
  return sample.cuts === last.cuts && sample.showId === last.showId && sample.ids.length === last.ids.length;
}
