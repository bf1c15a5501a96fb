// ArduPilot's DataFlash `.bin`. A record is A3 95, its type, and the packed fields that the type's FMT record lists.
import type { LogContent } from "../log/boot-builder.ts";
import { binaryFields, type Layout, SCALARS, type Scalar, SkippedBytes, textAt } from "../log/record-fields.ts";
import { DataFlashRecords } from "./records.ts";

const [MARK_1, MARK_2] = [0xa3, 0x95];
const HEADER_BYTES = 3;
const FMT = 128;
const FMT_BYTES = 89;
const LONGEST_RECORD = 255;

const { int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t, float, double } = SCALARS;
// biome-ignore format: a table
const FIELD_TYPES: Partial<Record<string, Scalar>> = {
  b: int8_t, B: uint8_t, M: uint8_t, h: int16_t, H: uint16_t, i: int32_t, I: uint32_t, q: int64_t, Q: uint64_t,
  f: float, d: double, c: [...int16_t, 100], C: [...uint16_t, 100], e: [...int32_t, 100], E: [...uint32_t, 100],
  L: [...int32_t, 1e7], g: [2], n: [4], N: [16], Z: [64], a: [64],
};

function isFmtAt(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === MARK_1 && bytes[at + 1] === MARK_2 && bytes[at + 2] === FMT;
}

/** After a damaged beginning it takes three FMT records in a row, which a telemetry log of a download never has. */
export function isDataFlash(head: Uint8Array): boolean {
  const isRun = (at: number): boolean => [0, 1, 2].every((index) => isFmtAt(head, at + index * FMT_BYTES));
  return isFmtAt(head, 0) || head.some((byte, at) => byte === MARK_1 && isRun(at));
}

export function readDataFlash(bytes: Uint8Array): LogContent {
  const records = new DataFlashRecords();
  const skipped = new SkippedBytes();
  const lengths = new Uint8Array(256);
  const readers = new Array<((record: number) => void) | undefined>(256).fill(undefined);
  lengths[FMT] = FMT_BYTES;
  readers[FMT] = (at) => {
    const [type, length] = [bytes[at + 3], bytes[at + 4]];
    if (type === FMT) return records.startHeader();
    const name = textAt(bytes, at + 5, at + 9);
    const layout = layoutOf(textAt(bytes, at + 9, at + 25), textAt(bytes, at + 25, at + FMT_BYTES).split(","), length);
    if (!layout || !/^\w+$/.test(name)) return;
    lengths[type] = length;
    readers[type] = records.readerOf(name, binaryFields(bytes, layout));
  };

  for (let at = 0; at + HEADER_BYTES <= bytes.length; ) {
    const type = bytes[at + 2];
    const end = at + lengths[type];
    // A record that no other follows may have lost its own end to the damage.
    if (end > at && end <= bytes.length && isMarkAt(bytes, at) && isMarkAt(bytes, end)) {
      readers[type]?.(at);
      skipped.read(at, end);
      at = end;
    } else at++;
  }
  return records.finish(skipped.notes(bytes, LONGEST_RECORD));
}

/** Or as much of one as the file still has room for. */
function isMarkAt(bytes: Uint8Array, at: number): boolean {
  return at === bytes.length || (bytes[at] === MARK_1 && (at + 1 === bytes.length || bytes[at + 1] === MARK_2));
}

/** Unset if the fields do not add up to the length. A type of field that is newer than we are ends the layout. */
function layoutOf(format: string, names: string[], length: number): Layout | undefined {
  const layout: Layout = new Map();
  let offset = HEADER_BYTES;
  for (let index = 0; index < format.length; index++) {
    const scalar = FIELD_TYPES[format[index]];
    if (!scalar) return offset < length && /[a-z]/i.test(format[index]) ? layout : undefined;
    layout.set(names[index], { offset, scalar });
    offset += scalar[0];
  }
  return offset === length ? layout : undefined;
}
