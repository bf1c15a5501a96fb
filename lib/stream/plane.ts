// A plane is one signed number for each drone, mostly near zero, bit-packed in blocks. docs/stream.md has the layout.
import { MAX_DRONES } from "../columns/columns.ts";
import { ByteReader, writeVarint } from "./bytes.ts";

const BLOCK = 128;
/** With up to 7 bits still pending, a wider value would overflow the 32-bit accumulator. */
const MAX_WIDTH = 24;
const HAS_OUTLIERS = 0x80;
/** What an outlier typically costs: its index and one byte of high bits. */
const OUTLIER_BITS = 16;

const packed = new Uint8Array(MAX_DRONES * 8);
const block = new Int32Array(BLOCK);
const countByBits = new Int32Array(33);

export function packPlane(values: Int32Array, count: number): Uint8Array {
  let end = 0;
  let endOfContent = 0;
  for (let start = 0; start < count; start += BLOCK) {
    const size = Math.min(BLOCK, count - start);
    let allBits = 0;
    for (let i = 0; i < size; i++) {
      const value = values[start + i];
      const zigzag = (value << 1) ^ (value >> 31);
      block[i] = zigzag;
      allBits |= zigzag;
    }
    if (allBits === 0) packed[end++] = 0;
    else end = endOfContent = packBlock(size, 32 - Math.clz32(allBits), end);
  }
  return packed.slice(0, endOfContent);
}

/** Picks the width that costs least once the few values too wide for it are written apart. */
function packBlock(size: number, widest: number, offset: number): number {
  countByBits.fill(0, 0, widest + 1);
  for (let i = 0; i < size; i++) countByBits[32 - Math.clz32(block[i])]++;
  let width = 0;
  let outliers = 0;
  let leastBits = Number.POSITIVE_INFINITY;
  for (let tried = widest, wider = 0; tried >= 0; wider += countByBits[tried--]) {
    const bits = tried * size + wider * (OUTLIER_BITS + ((widest - tried) & ~7));
    if (tried <= MAX_WIDTH && bits < leastBits) {
      leastBits = bits;
      width = tried;
      outliers = wider;
    }
  }

  let end = offset;
  packed[end++] = outliers > 0 ? width | HAS_OUTLIERS : width;
  if (outliers > 0) packed[end++] = outliers;
  const mask = (1 << width) - 1;
  let pending = 0;
  let pendingBits = 0;
  for (let i = 0; i < size; i++) {
    pending |= (block[i] & mask) << pendingBits;
    for (pendingBits += width; pendingBits >= 8; pendingBits -= 8) {
      packed[end++] = pending;
      pending >>>= 8;
    }
  }
  if (pendingBits > 0) packed[end++] = pending;
  for (let i = 0; outliers > 0; i++) {
    if ((block[i] & ~mask) === 0) continue;
    packed[end++] = i;
    end = writeVarint(packed, end, block[i] >>> width);
    outliers--;
  }
  return end;
}

export function unpackPlane(bytes: Uint8Array, count: number, out: Int32Array): void {
  const reader = new ByteReader(bytes);
  let start = 0;
  for (; start < count && !reader.isDone; start += BLOCK) {
    const stop = Math.min(start + BLOCK, count);
    const header = reader.byte();
    const width = header & ~HAS_OUTLIERS;
    if (width > MAX_WIDTH) throw new RangeError(`a block of a frame is ${width} bits wide`);
    let outliers = header & HAS_OUTLIERS ? reader.byte() : 0;

    const mask = (1 << width) - 1;
    let offset = reader.skip(((stop - start) * width + 7) >> 3);
    let pending = 0;
    let pendingBits = 0;
    for (let i = start; i < stop; i++) {
      for (; pendingBits < width; pendingBits += 8) pending |= bytes[offset++] << pendingBits;
      const zigzag = pending & mask;
      out[i] = (zigzag >>> 1) ^ -(zigzag & 1);
      pending >>>= width;
      pendingBits -= width;
    }
    for (; outliers > 0; outliers--) {
      const i = start + reader.byte();
      const zigzag = ((out[i] << 1) ^ (out[i] >> 31)) | (reader.varint() << width);
      out[i] = (zigzag >>> 1) ^ -(zigzag & 1);
    }
  }
  out.fill(0, start, count);
}
