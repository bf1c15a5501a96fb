// An LED's level is linear in light, and a screen's bytes are sRGB. Both go from 0 to 255.

/** Level 55 is drawn as 128. `level` may have a fraction, as one that is dimmed by a brightness has. */
export function srgbFromLevel(level: number): number {
  const light = level / 255;
  return Math.round(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055));
}

/** The level that is drawn nearest to a screen's byte. */
export function levelFromSrgb(byte: number): number {
  const shown = byte / 255;
  return Math.round(255 * (shown <= 0.04045 ? shown / 12.92 : ((shown + 0.055) / 1.055) ** 2.4));
}

/** An LED's levels as CSS's `#rrggbb`. */
export function cssColorOfLed(r: number, g: number, b: number): string {
  const digitsOf = (level: number): string => srgbFromLevel(level).toString(16).padStart(2, "0");
  return `#${[r, g, b].map(digitsOf).join("")}`;
}
