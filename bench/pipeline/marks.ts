// The first and last drone of each frame carry its number as their colour, which tells a station which frame it has,
// and whether it has all of it.

export const RATE_HZ = 30;

export function markFrame(colors: Uint8Array, frame: number): void {
  for (const offset of [0, colors.length - 4]) colors.set([frame & 0xff, frame >> 8, 0, 255], offset);
}

export function markAt(colors: Uint8Array, index: number): number {
  return colors[index * 4] | (colors[index * 4 + 1] << 8);
}
