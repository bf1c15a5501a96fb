// Arithmetic on a 32-bit word as four separate bytes, and the zigzag code: 0, −1, 1, −2 become 0, 1, 2, 3.

export function lanesOf(first: number, second: number, third: number): number {
  return (first & 0xff) | ((second & 0xff) << 8) | ((third & 0xff) << 16);
}

export function zigzag(value: number): number {
  return (value << 1) ^ (value >> 31);
}

export function unzigzag(coded: number): number {
  return (coded >>> 1) ^ ((coded << 31) >> 31);
}

export function addBytes(a: number, b: number): number {
  return ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & ~0x7f7f7f7f);
}

export function subtractBytes(a: number, b: number): number {
  return ((a | ~0x7f7f7f7f) - (b & 0x7f7f7f7f)) ^ ((a ^ ~b) & ~0x7f7f7f7f);
}

export function zigzagBytes(word: number): number {
  return ((word << 1) & ~0x01010101) ^ Math.imul((word >>> 7) & 0x01010101, 0xff);
}

export function unzigzagBytes(word: number): number {
  return ((word >>> 1) & 0x7f7f7f7f) ^ Math.imul(word & 0x01010101, 0xff);
}

export function bitsOfBytes(word: number): number {
  let bits = 0;
  for (let rest = zigzagBytes(word); rest !== 0; rest >>>= 8) bits += 32 - Math.clz32(rest & 0xff);
  return bits;
}
