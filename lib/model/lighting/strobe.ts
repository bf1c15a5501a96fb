import type { Effect } from "./profile.ts";

/** Longer than a frame of video, so that no flash falls between two. */
const FLASH_S = 0.045;

/** The share of the light that a strobe or a pulse lets through at a time. `seed` sets random strobes apart. */
export function strobeShare(effect: Effect, hertz: number, timeS: number, seed: number): number {
  if (hertz <= 0) return 1;
  const cycle = Math.floor(timeS * hertz);
  const phase = timeS * hertz - cycle;
  if (effect === "pulse") return 1 - Math.abs(2 * phase - 1);
  if (effect === "pulseOpen") return phase;
  if (effect === "pulseClose") return 1 - phase;
  const length = Math.min(FLASH_S * hertz, 0.5);
  const start = effect === "random" ? hashShare(cycle, seed) * (1 - length) : 0;
  return phase >= start && phase < start + length ? 1 : 0;
}

/** From 0 to 1, by integer arithmetic, so that every machine agrees. */
function hashShare(a: number, b: number): number {
  const mixed = Math.imul(a, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 16) / 0x10000;
}
