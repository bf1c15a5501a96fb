/** A number from 0 up to 1 that looks random, and is always the same for the same integer. */
export function hashNoise(seed: number): number {
  let bits = Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits >>> 8) / 2 ** 24;
}
