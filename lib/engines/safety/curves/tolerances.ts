/**
 * How far a value may exceed its limit, in centimetres and seconds. It covers the error that a file's rounding to
 * millimetres adds to a show designed exactly at the limit.
 */
export const TOLERANCE = {
  distance: 0.2,
  altitude: 0.1,
  floor: 0.1,
  speed: 0.5,
  climb: 0.5,
  descent: 0.5,
  acceleration: 1.5,
} as const;

/** Rounding to a centimetre can lengthen a run of samples by up to √2 cm, however short the run is. */
export const ROUNDING_GAIN_CM = 1.5;
/** Linear keys up to this far apart are taken for samples. */
export const LONGEST_SAMPLE_S = 0.5;
/** A smaller jump is not a step. */
export const LEAST_STEP_CM = 0.2;
/** Violations by the same drones that are at most this far apart are one finding. */
export const JOIN_S = 0.25;
