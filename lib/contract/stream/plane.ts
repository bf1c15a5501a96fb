// A plane is a 32-bit word for each drone, read as four byte-sized lanes that are mostly near zero, and bit-packed in
// blocks. Working on four lanes at once (SWAR) is what makes it fast. docs/reference/stream.md has the layout.
import { MAX_DRONES } from "#core/drones/columns.ts";
import { ByteReader } from "./bytes.ts";

const BLOCK = 64;
const LANES = 4;
const ALL_ZERO = 0xff;
/** An outlier is a byte for its place and a byte for its value. */
const OUTLIER_BITS = 16;

const packed = new Uint8Array(MAX_DRONES * 5);
const packedView = new DataView(packed.buffer);

export function packPlane(words: Int32Array, count: number): Uint8Array {
  let end = 0;
  let endOfContent = 0;
  for (let start = 0; start < count; start += BLOCK) {
    const stop = Math.min(start + BLOCK, count);
    let allBits = 0;
    for (let i = start; i < stop; i++) allBits |= words[i];
    if (allBits === 0) packed[end++] = ALL_ZERO;
    else end = endOfContent = packBlock(words, start, stop, chooseKeptBits(words, start, stop, allBits), end);
  }
  return packed.slice(0, endOfContent);
}

/** A mask of the low bits that each lane keeps. The bit width is reduced while that saves more bytes than the outliers add. */
function chooseKeptBits(words: Int32Array, start: number, stop: number, allBits: number): number {
  let kept = allBits | ((allBits >>> 1) & 0x7f7f7f7f);
  kept |= (kept >>> 2) & 0x3f3f3f3f;
  kept |= (kept >>> 4) & 0x0f0f0f0f;
  let outliersBefore = 0;
  for (let lanesLeft = -1; (kept & lanesLeft) !== 0; ) {
    const narrower = (kept >>> 1) & 0x7f7f7f7f;
    let outliers = 0;
    for (let i = start; i < stop; i++) {
      const over = words[i] & ~narrower;
      outliers += ((((over & 0x7f7f7f7f) + 0x7f7f7f7f) | 0 | over) >>> 7) & 0x01010101;
    }
    for (let shift = 0; shift < 32; shift += 8) {
      const more = ((outliers >>> shift) & 0xff) - ((outliersBefore >>> shift) & 0xff);
      if (more * OUTLIER_BITS >= stop - start) lanesLeft &= ~(0xff << shift);
    }
    kept = (narrower & lanesLeft) | (kept & ~lanesLeft);
    outliersBefore = outliers;
  }
  return kept;
}

function packBlock(words: Int32Array, start: number, stop: number, kept: number, offset: number): number {
  const width0 = 32 - Math.clz32(kept & 0xff);
  const width1 = 32 - Math.clz32((kept >>> 8) & 0xff);
  const width2 = 32 - Math.clz32((kept >>> 16) & 0xff);
  const width3 = 32 - Math.clz32(kept >>> 24);
  const drop1 = 8 - width0;
  const drop2 = drop1 + 8 - width1;
  const drop3 = drop2 + 8 - width2;
  const width = width0 + width1 + width2 + width3;
  packed[offset + 1] = width0 | (width1 << 4);
  packed[offset + 2] = width2 | (width3 << 4);

  let end = offset + 3;
  let outlierEnd = end + wordBytes(stop - start, width);
  const firstOutlier = outlierEnd;
  let pending = 0;
  let pendingBits = 0;
  for (let i = start; i < stop; i++) {
    const low = words[i] & kept;
    const bits =
      (low & 0xff) | ((low & 0xff00) >>> drop1) | ((low & 0xff0000) >>> drop2) | ((low & 0xff000000) >>> drop3);
    pending |= bits << pendingBits;
    pendingBits += width;
    if (pendingBits >= 32) {
      packedView.setInt32(end, pending, true);
      end += 4;
      pendingBits -= 32;
      // In two steps, since a shift by 32 shifts by nothing.
      pending = (bits >>> 1) >>> (width - pendingBits - 1);
    }
    if (low !== words[i]) outlierEnd = writeOutliers(words[i] ^ low, i - start, outlierEnd);
  }
  if (pendingBits > 0) packedView.setInt32(end, pending, true);
  packed[offset] = (outlierEnd - firstOutlier) / 2;
  return outlierEnd;
}

function writeOutliers(highBits: number, index: number, offset: number): number {
  let end = offset;
  for (let lane = 0; lane < LANES; lane++) {
    const value = (highBits >>> (lane * 8)) & 0xff;
    if (value === 0) continue;
    packed[end++] = index * LANES + lane;
    packed[end++] = value;
  }
  return end;
}

export function unpackPlane(bytes: Uint8Array, count: number, words: Int32Array): void {
  const reader = new ByteReader(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let start = 0;
  for (; start < count && !reader.isDone; start += BLOCK) {
    const stop = Math.min(start + BLOCK, count);
    const outliers = reader.byte();
    if (outliers === ALL_ZERO) {
      words.fill(0, start, stop);
      continue;
    }
    unpackBlock(reader, view, words, start, stop);
    for (let offset = reader.skip(outliers * 2); offset < reader.offset; offset += 2) {
      words[start + (bytes[offset] >> 2)] |= bytes[offset + 1] << ((bytes[offset] & 3) * 8);
    }
  }
  words.fill(0, start, count);
}

function unpackBlock(reader: ByteReader, view: DataView, words: Int32Array, start: number, stop: number): void {
  const widths = view.getUint16(reader.skip(2), true);
  const width0 = widths & 15;
  const width1 = (widths >> 4) & 15;
  const width2 = (widths >> 8) & 15;
  const width3 = widths >> 12;
  if (Math.max(width0, width1, width2, width3) > 8) throw new RangeError("a lane of a frame is wider than a byte");
  const width = width0 + width1 + width2 + width3;
  const lift1 = 8 - width0;
  const lift2 = lift1 + 8 - width1;
  const lift3 = lift2 + 8 - width2;
  const mask0 = (1 << width0) - 1;
  const mask1 = ((1 << width1) - 1) << 8;
  const mask2 = ((1 << width2) - 1) << 16;
  const mask3 = ((1 << width3) - 1) << 24;

  let offset = reader.skip(wordBytes(stop - start, width));
  let pending = 0;
  let pendingBits = 0;
  for (let i = start; i < stop; i++) {
    let bits = pending;
    if (pendingBits < width) {
      const next = view.getInt32(offset, true);
      offset += 4;
      bits |= next << pendingBits;
      pending = (next >>> 1) >>> (width - pendingBits - 1);
      pendingBits += 32;
    } else {
      pending >>= width;
    }
    pendingBits -= width;
    words[i] = (bits & mask0) | ((bits << lift1) & mask1) | ((bits << lift2) & mask2) | ((bits << lift3) & mask3);
  }
}

function wordBytes(count: number, width: number): number {
  return ((count * width + 31) >> 5) * 4;
}
