// A pin: a tracked drone, kept by a browser or by a show.
import { MAX_DRONES } from "#core/drones/columns.ts";

export const MOST_PINS = 50;
export const LONGEST_LABEL = 40;

export const PIN_RANGES = {
  droneId: { min: 0, max: MAX_DRONES - 1 },
  positionSpeed: { min: 0, max: 100 },
  rotationSpeed: { min: 0, max: 100 },
  forwardM: { min: -100, max: 100 },
  rightM: { min: -100, max: 100 },
  upM: { min: -100, max: 100 },
  panDeg: { min: -180, max: 180 },
  tiltDeg: { min: -90, max: 90 },
  fieldOfViewDeg: { min: 10, max: 120 },
};
export type PinNumber = keyof typeof PIN_RANGES;

export const NEW_PIN = {
  droneId: 0,
  isRunning: true,
  followsPosition: true,
  followsRotation: true,
  followsColor: true,
  /** The rate of exponential easing, per second. 0 snaps. */
  positionSpeed: 15,
  rotationSpeed: 10,
  hasLabel: true,
  /** Empty shows the id. */
  label: "",
  hasTrail: false,
  hasSparks: false,
  hasLight: false,
  hasCamera: false,
  /** True of one pin at most. */
  isInset: false,
  // The camera's mount, in the aircraft's own frame. Pan is to the right and tilt is up.
  forwardM: 0.6,
  rightM: 0,
  upM: 0,
  panDeg: 0,
  tiltDeg: -15,
  fieldOfViewDeg: 70,
};

/** A tracked drone, and what is attached to it. */
export type Pin = Readonly<typeof NEW_PIN>;
