export const CM_PER_M = 100;
export const M_PER_FOOT = 0.3048;
export const RADIANS_PER_DEGREE = Math.PI / 180;
export const DEGREES_PER_RADIAN = 180 / Math.PI;
export const GRAVITY_MPS2 = 9.80665;
