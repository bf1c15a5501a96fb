// A column is a typed array in a protobuf `bytes` field. Every platform that Node and browsers run on is little-endian.

/** Drone ids are 0 to 65,535. */
export const MAX_DRONES = 65_536;

interface ColumnType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
}

/** The bytes of an array, not copied. */
export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

/**
 * Reads a `bytes` field as a typed array, of `length` elements if that is given. Decoded fields lie anywhere in their
 * message, so a misaligned one is copied.
 */
export function columnOf<T>(type: ColumnType<T>, bytes: Uint8Array, length?: number): T {
  const size = type.BYTES_PER_ELEMENT;
  const elements = length ?? Math.floor(bytes.length / size);
  if (bytes.length !== elements * size) {
    throw new RangeError(`a column has ${bytes.length} bytes where ${elements * size} belong`);
  }
  const aligned = bytes.byteOffset % size === 0 ? bytes : new Uint8Array(bytes);
  return new type(aligned.buffer, aligned.byteOffset, elements);
}

/** Whether two arrays hold the same elements. */
export function sameElements(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** A column with `width` elements for each of the given drones, as the bytes of a message. */
export function columnFor(
  type: new (length: number) => ArrayBufferView & { [index: number]: number },
  ids: Uint16Array,
  read: (id: number, part: number) => number,
  width = 1,
): Uint8Array {
  const column = new type(ids.length * width);
  for (let i = 0; i < ids.length; i++) {
    for (let part = 0; part < width; part++) column[i * width + part] = read(ids[i], part);
  }
  return bytesOf(column);
}
