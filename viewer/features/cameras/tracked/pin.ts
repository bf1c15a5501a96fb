import { LONGEST_LABEL, MOST_PINS, NEW_PIN, PIN_RANGES, type Pin, type PinNumber } from "#contract/limits/pins.ts";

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
