// Offsets into a falling drone's record. Each is north, east and up, in metres and seconds, unless it says otherwise.
export const POSITION = 0;
export const VELOCITY = 3;
/** Roll, pitch and yaw in radians, and how fast each turns. */
export const ATTITUDE = 6;
export const SPIN = 9;
/** North and east. */
export const WIND = 12;
/** One number each: until the wind is looked up again, drag over mass and squared airspeed, and time as a rigid body. */
export const WIND_LASTS = 14;
export const DRAG = 15;
export const CONTACT = 16;
export const RECORD_SIZE = 17;

/** A drone at rest has its centre this far above the ground. */
export const HALF_HEIGHT_M = 0.05;
