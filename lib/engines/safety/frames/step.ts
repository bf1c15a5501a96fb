import type { Frame } from "./frame.ts";

/**
 * A drone's new sample, and its displacement from the previous one. One object is reused for every drone, because V8
 * boxes each non-integer argument of a call that it does not inline, but not a field.
 */
export class Step {
  id = 0;
  timeS = 0;
  /** Since the sample before, and how far the times of both may be off. */
  spanS = 0;
  jitterS = 0;
  /** Where it ends, in centimetres. */
  x = 0;
  y = 0;
  z = 0;
  northCm = 0;
  eastCm = 0;
  upCm = 0;
  lengthCm = 0;

  /** Takes where and when one row of a frame ends. False if that drone is absent. */
  read({ ids, positionsCm, sampledAtS, jitterS = 0, timeS }: Frame, row: number): boolean {
    this.id = ids[row];
    this.timeS = sampledAtS ? sampledAtS[row] : timeS;
    this.jitterS = typeof jitterS === "number" ? jitterS : jitterS[row];
    this.x = positionsCm[row * 3];
    this.y = positionsCm[row * 3 + 1];
    this.z = positionsCm[row * 3 + 2];
    return Number.isFinite(this.x + this.y + this.z);
  }
}
