import { bytesOf, columnOf } from "#core/drones/columns.ts";

export const WHITE = 0xffff;
const HEADER_BYTES = 4;

/** A grey picture, at least 2 by 2. */
export interface HeightMap {
  columns: number;
  rows: number;
  /** From 0 to `WHITE`, row by row from the top left. */
  levels: Uint16Array;
  /** 1 for each pixel whose height is not known, and whose level is only for drawing. Unset if there is none. */
  gaps?: Uint8Array | undefined;
}

/** As it is stored and sent: the columns, the rows and then the levels, each as 16 bits, little-endian; then any gaps. */
export function packHeightMap({ columns, rows, levels, gaps }: HeightMap): Uint8Array {
  const words = new Uint16Array(2 + levels.length);
  words.set([columns, rows]);
  words.set(levels, 2);
  if (!gaps) return bytesOf(words);
  const bytes = new Uint8Array(words.byteLength + gaps.length);
  bytes.set(bytesOf(words));
  bytes.set(gaps, words.byteLength);
  return bytes;
}

export function unpackHeightMap(bytes: Uint8Array): HeightMap {
  const [columns, rows] = columnOf(Uint16Array, bytes.subarray(0, HEADER_BYTES));
  const gapsAt = HEADER_BYTES + 2 * columns * rows;
  const hasGaps = bytes.length === gapsAt + columns * rows;
  if (bytes.length !== gapsAt && !hasGaps) throw new RangeError("The height map is cut short.");
  const levels = columnOf(Uint16Array, bytes.subarray(HEADER_BYTES, gapsAt));
  return { columns, rows, levels, ...(hasGaps && { gaps: bytes.subarray(gapsAt) }) };
}
