// Not yazl: it searches its entries after writing each one, so its time grows with the square of the swarm.
import { promisify } from "node:util";
import { crc32, deflateRaw, deflateRawSync } from "node:zlib";

const deflate = promisify(deflateRaw);
/** Below this, the trip to another thread costs more than the deflating. */
const SMALL_FILE_BYTES = 16_384;
const SIGNATURES = { file: 0x04034b50, listing: 0x02014b50, end: 0x06054b50, end64: 0x06064b50, locator: 0x07064b50 };
const VERSIONS = { deflate: 20, zip64: 45 };
const UTF8_NAMES = 0x0800;
const DEFLATED = 8;
/** 1 January 1980, so that the same show gives the same bytes. */
const DOS_DATE = 0x21;
/** In a field of 16 or 32 bits, these send the reader to the ZIP64 field. */
const MAX_16 = 0xffff;
const MAX_32 = 0xffffffff;

export interface ZipFile {
  name: string;
  bytes: Uint8Array;
}

type Field = [byteCount: 2 | 4 | 8, value: number];

/** One file, of under 4 GiB, is in memory at a time. The archive may be of any size. */
export async function* writeZip(files: AsyncIterable<ZipFile>): AsyncGenerator<Uint8Array> {
  const listings: Buffer[] = [];
  let offset = 0;
  for await (const { name, bytes } of files) {
    const deflated = bytes.length < SMALL_FILE_BYTES ? deflateRawSync(bytes) : await deflate(bytes);
    const nameBytes = Buffer.from(name);
    const isFar = offset >= MAX_32;
    const version = isFar ? VERSIONS.zip64 : VERSIONS.deflate;
    const facts = record(
      [2, version],
      [2, UTF8_NAMES],
      [2, DEFLATED],
      [2, 0],
      [2, DOS_DATE],
      [4, crc32(bytes)],
      [4, deflated.length],
      [4, bytes.length],
      [2, nameBytes.length],
    );
    const extra = isFar ? record([2, 1], [2, 8], [8, offset]) : record();
    // The zeros are the comment's length, the disk and the attributes.
    const place = record([2, extra.length], [2, 0], [8, 0], [4, Math.min(offset, MAX_32)]);
    listings.push(Buffer.concat([record([4, SIGNATURES.listing], [2, version]), facts, place, nameBytes, extra]));
    const file = Buffer.concat([record([4, SIGNATURES.file]), facts, record([2, 0]), nameBytes, deflated]);
    offset += file.length;
    yield file;
  }
  const directory = Buffer.concat(listings);
  yield directory;
  yield* ending(listings.length, directory.length, offset);
}

function* ending(count: number, directoryBytes: number, offset: number): Generator<Uint8Array> {
  if (count >= MAX_16 || offset >= MAX_32) {
    const rest = record(
      [2, VERSIONS.zip64],
      [2, VERSIONS.zip64],
      [8, 0],
      [8, count],
      [8, count],
      [8, directoryBytes],
      [8, offset],
    );
    yield Buffer.concat([record([4, SIGNATURES.end64], [8, rest.length]), rest]);
    yield record([4, SIGNATURES.locator], [4, 0], [8, offset + directoryBytes], [4, 1]);
  }
  const shortCount: Field = [2, Math.min(count, MAX_16)];
  yield record(
    [4, SIGNATURES.end],
    [4, 0],
    shortCount,
    shortCount,
    [4, directoryBytes],
    [4, Math.min(offset, MAX_32)],
    [2, 0],
  );
}

function record(...fields: Field[]): Buffer {
  const bytes = Buffer.alloc(fields.reduce((sum, [byteCount]) => sum + byteCount, 0));
  let at = 0;
  for (const [byteCount, value] of fields) {
    at = byteCount === 8 ? bytes.writeBigUInt64LE(BigInt(value), at) : bytes.writeUIntLE(value, at, byteCount);
  }
  return bytes;
}
