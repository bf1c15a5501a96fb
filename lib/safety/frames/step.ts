/**
 * A drone's new sample, and the way to it from the one before. One object serves every drone in turn, because V8
 * allocates for each fractional argument of a call that it does not inline, and not for a field.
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
}
