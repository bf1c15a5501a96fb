import { MAX_DRONES } from "#core/drones/columns.ts";
import { MOST_PINS } from "#scene/swarm/led-shader.ts";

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
export type PinSwitch = Exclude<keyof Pin, PinNumber | "label">;

export function isWithinRange(name: PinNumber, value: number): boolean {
  const { min, max } = PIN_RANGES[name];
  return value >= min && value <= max && (name !== "droneId" || Number.isInteger(value));
}

/** Keeps all that is valid, and says whether anything had to be left out. */
export function readPins(entries: unknown): { pins: Pin[]; damaged: boolean } {
  const pins: Pin[] = [];
  let damaged = !Array.isArray(entries);
  for (const entry of Array.isArray(entries) ? entries : []) {
    const known = Object.entries(entry ?? {}).filter(([name]) => Object.hasOwn(NEW_PIN, name));
    const valid = known.filter(([name, value]) => accepts(name as keyof Pin, value));
    const pin: Pin = { ...NEW_PIN, droneId: NaN, ...Object.fromEntries(valid) };
    const fits = pins.length < MOST_PINS && pin.droneId >= 0 && !pins.some(({ droneId }) => droneId === pin.droneId);
    if (fits) pins.push(pin);
    damaged ||= !fits || valid.length < known.length;
  }
  return { pins, damaged };
}

function accepts(name: keyof Pin, value: unknown): boolean {
  if (typeof value !== typeof NEW_PIN[name]) return false;
  if (typeof value === "number") return isWithinRange(name as PinNumber, value);
  return typeof value !== "string" || value.length <= LONGEST_LABEL;
}
