import { bytesOf, columnOf } from "#core/drones/columns.ts";

export const WHITE = 0xffff;
const HEADER_BYTES = 4;

/** A grey picture, at least 2 by 2. */
export interface HeightMap {
  columns: number;
  rows: number;
  /** From 0 to `WHITE`, row by row from the top left. */
  levels: Uint16Array;
}

/** As it is stored and sent: the columns, the rows and then the levels, each as 16 bits, little-endian. */
export function packHeightMap({ columns, rows, levels }: HeightMap): Uint8Array {
  const words = new Uint16Array(2 + levels.length);
  words.set([columns, rows]);
  words.set(levels, 2);
  return bytesOf(words);
}

export function unpackHeightMap(bytes: Uint8Array): HeightMap {
  const words = columnOf(Uint16Array, bytes);
  const [columns, rows] = words;
  if (bytes.length !== HEADER_BYTES + 2 * columns * rows) throw new RangeError("The height map is cut short.");
  return { columns, rows, levels: words.subarray(2) };
}
