// Reading a record's fields by name, in place. A record is known by a number: its offset in the file, or its line.
import { onboardLogMessages } from "#contract/messages/onboard-logs.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";

export type NumberField = (record: number) => number;

/** One type of record. Names and places change between firmware versions. */
export interface RecordFields {
  has(name: string): boolean;
  /** Of the first of the names that it has. Without any, it gives NaN. */
  number(...names: string[]): NumberField;
  text(name: string): (record: number) => string;
}

export const ABSENT: NumberField = () => Number.NaN;

export function numbers(fields: RecordFields, ...names: string[]): NumberField[] {
  return names.map((name) => fields.number(name));
}

type Read = (view: DataView, at: number) => number;

/** Little-endian, under ULog's names. 64-bit integers are exact up to 2^53, which holds Unix time in microseconds. */
export const SCALARS = {
  int8_t: [1, (view, at) => view.getInt8(at)],
  uint8_t: [1, (view, at) => view.getUint8(at)],
  int16_t: [2, (view, at) => view.getInt16(at, true)],
  uint16_t: [2, (view, at) => view.getUint16(at, true)],
  int32_t: [4, (view, at) => view.getInt32(at, true)],
  uint32_t: [4, (view, at) => view.getUint32(at, true)],
  int64_t: [8, (view, at) => view.getUint32(at, true) + view.getInt32(at + 4, true) * 2 ** 32],
  uint64_t: [8, (view, at) => view.getUint32(at, true) + view.getUint32(at + 4, true) * 2 ** 32],
  float: [4, (view, at) => view.getFloat32(at, true)],
  double: [8, (view, at) => view.getFloat64(at, true)],
} as const satisfies Record<string, Scalar>;
export type Scalar = readonly [bytes: number, read?: Read, divisor?: number];

export type Layout = Map<string, { offset: number; scalar: Scalar }>;

const UTF8 = new TextDecoder();

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Up to the first NUL, if there is one. */
export function textAt(bytes: Uint8Array, from: number, to: number): string {
  let end = from;
  while (end < to && bytes[end] !== 0) end++;
  return UTF8.decode(bytes.subarray(from, end));
}

export function binaryFields(bytes: Uint8Array, layout: Layout): RecordFields {
  const view = viewOf(bytes);
  return {
    has: (name) => layout.has(name),
    number(...names) {
      const field = layout.get(names.find((name) => layout.has(name)) ?? "");
      if (!field) return ABSENT;
      const { offset, scalar } = field;
      const [, read, divisor = 1] = scalar;
      return read ? (record) => read(view, record + offset) / divisor : ABSENT;
    },
    text(name) {
      const field = layout.get(name);
      if (!field || field.scalar[1]) return () => "";
      return (record) => textAt(bytes, record + field.offset, record + field.offset + field.scalar[0]);
    },
  };
}

/** Counts the bytes that lie between readable records. */
export class SkippedBytes {
  #readTo = 0;
  #bytes = 0;
  #places = 0;

  read(from: number, to: number): void {
    if (from > this.#readTo) {
      this.#bytes += from - this.#readTo;
      this.#places++;
    }
    this.#readTo = to;
  }

  /** An unread end is a cut if it is no longer than a record, or is storage that was never written. */
  notes(file: Uint8Array, longestRecord: number): CodedMessage[] {
    const isCut = this.#readTo < file.length;
    if (file.subarray(this.#readTo + longestRecord).some((byte) => byte !== 0 && byte !== 0xff)) {
      this.read(file.length, file.length);
    }
    const damage = { bytes: this.#bytes, places: this.#places };
    return [
      ...(damage.places > 0 ? [onboardLogMessages.onboardDamagedBytes(damage)] : []),
      ...(isCut ? [onboardLogMessages.onboardCut()] : []),
    ];
  }
}
