// The one ZIP writer, for exports, the command's uploads and the page's. It uses nothing of Node.
//
// It is ours because @zip.js/zip.js 2.25 sets up web streams for every file. CPU time and peak memory to deflate 10,000
// CSVs (91 MB) on Node 20: 3.5 s and 153 MB, against 25 s and 290 MB with zip.js.
import { FLAGS, MAX_16, MAX_32, METHODS, SIGNATURES, ZIP64_FIELD } from "./zip-format.ts";

const VERSIONS = { deflate: 20, zip64: 45 };
/** 1 January 1980, so that the same show gives the same bytes. */
const DOS_DATE = 0x21;

export interface ZipFile {
  name: string;
  /** Whole, or in chunks if it may not fit in memory. */
  content: Uint8Array | AsyncIterable<Uint8Array>;
}

export interface ZipCodec {
  crc32(bytes: Uint8Array, previous: number): number;
  /** Raw deflate blocks that end on a byte boundary. Without it, files are stored uncompressed. */
  deflate?(bytes: Uint8Array, isLast: boolean): Uint8Array | Promise<Uint8Array>;
}

type Field = [byteCount: 2 | 4 | 8, value: number];

/** Streams an archive of any size, with ZIP64 where it is needed. */
export async function* writeZip(files: AsyncIterable<ZipFile>, codec: ZipCodec): AsyncGenerator<Uint8Array> {
  const directory: Uint8Array[] = [];
  let offset = 0;
  for await (const { name, content } of files) {
    const nameBytes = new TextEncoder().encode(name);
    const isWhole = content instanceof Uint8Array;
    const headerAt = offset;
    let [checksum, sizeBytes, compressedBytes] = [0, 0, 0];
    const encode = async (bytes: Uint8Array, isLast: boolean): Promise<Uint8Array> => {
      const encoded = (await codec.deflate?.(bytes, isLast)) ?? bytes;
      if (bytes.length > 0) checksum = codec.crc32(bytes, checksum);
      sizeBytes += bytes.length;
      compressedBytes += encoded.length;
      return encoded;
    };
    const overflowed = (): number[] => [sizeBytes, compressedBytes, headerAt].filter((value) => value >= MAX_32);
    const version = (): Field => [2, overflowed().length > 0 ? VERSIONS.zip64 : VERSIONS.deflate];
    /** The fields that the local and the central header share. */
    const shared = (): Field[] => [
      version(),
      [2, FLAGS.utf8Name | (isWhole ? 0 : FLAGS.dataDescriptor)],
      [2, codec.deflate ? METHODS.deflated : METHODS.stored],
      [4, DOS_DATE << 16],
      [4, checksum],
      [4, Math.min(compressedBytes, MAX_32)],
      [4, Math.min(sizeBytes, MAX_32)],
      [2, nameBytes.length],
    ];

    const whole = isWhole ? await encode(content, true) : new Uint8Array();
    const start = concat([record([4, SIGNATURES.localHeader], ...shared(), [2, 0]), nameBytes, whole]);
    offset += start.length - whole.length;
    yield start;
    if (!isWhole) {
      for await (const chunk of content) yield await encode(chunk, false);
      const last = await encode(new Uint8Array(), true);
      const width = Math.max(sizeBytes, compressedBytes) >= MAX_32 ? 8 : 4;
      const sizes = record([4, SIGNATURES.dataDescriptor], [4, checksum], [width, compressedBytes], [width, sizeBytes]);
      offset += sizes.length;
      yield concat([last, sizes]);
    }
    offset += compressedBytes;

    const large = overflowed().map((value): Field => [8, value]);
    const extra = large.length > 0 ? record([2, ZIP64_FIELD], [2, large.length * 8], ...large) : record();
    // The zeros are the comment's length, the disk and the attributes.
    const place: Field[] = [
      [2, extra.length],
      [2, 0],
      [8, 0],
      [4, Math.min(headerAt, MAX_32)],
    ];
    directory.push(record([4, SIGNATURES.centralHeader], version(), ...shared(), ...place), nameBytes, extra);
  }
  const headers = concat(directory);
  yield headers;
  yield* endRecords(directory.length / 3, headers.length, offset);
}

function* endRecords(count: number, directoryBytes: number, offset: number): Generator<Uint8Array> {
  if (count >= MAX_16 || offset >= MAX_32) {
    const version: Field = [2, VERSIONS.zip64];
    const rest = record(version, version, [8, 0], [8, count], [8, count], [8, directoryBytes], [8, offset]);
    yield concat([record([4, SIGNATURES.end64], [8, rest.length]), rest]);
    yield record([4, SIGNATURES.locator], [4, 0], [8, offset + directoryBytes], [4, 1]);
  }
  const count16: Field = [2, Math.min(count, MAX_16)];
  const offset32: Field = [4, Math.min(offset, MAX_32)];
  yield record([4, SIGNATURES.end], [4, 0], count16, count16, [4, directoryBytes], offset32, [2, 0]);
}

/** Little-endian. */
function record(...fields: Field[]): Uint8Array {
  const bytes: number[] = [];
  for (const [byteCount, value] of fields) {
    for (let i = 0, rest = value; i < byteCount; i++, rest = Math.floor(rest / 256)) bytes.push(rest % 256);
  }
  return new Uint8Array(bytes);
}

function concat(parts: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
