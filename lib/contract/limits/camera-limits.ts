/** `keys` is of one camera. */
export const CAMERA_LIMITS = { cameras: 200, keys: 2000, cuts: 2000, transitionS: 60, fovDeg: { min: 1, max: 150 } };

export const TRANSITIONS = ["cut", "blend", "fade"] as const;
