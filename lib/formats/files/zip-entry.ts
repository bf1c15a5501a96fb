import { pipeline, Readable } from "node:stream";
import { constants, crc32, createInflateRaw, inflateRawSync } from "node:zlib";
import { fileMessages } from "#contract/messages/files.ts";
import { codeOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type ByteSource, chunksOf } from "./byte-source.ts";
import type { Entry } from "./file-set.ts";
import { checkFitsInMemory, ImportError } from "./import-error.ts";
import { METHODS, SIGNATURES } from "./zip-format.ts";

const LOCAL_HEADER = { bytes: 30, nameLengthAt: 26, extraLengthAt: 28 };
/** Room for a local header's name and extra fields, so that one read usually brings the data too. */
const HEADER_GUESS_BYTES = 256;
/** Up to here, inflating at once is quicker than a stream. */
const SMALL_BYTES = 1 << 20;

/** What the central directory says of an entry's data. */
export interface ZipLayout {
  method: number;
  checksum: number;
  sizeBytes: number;
  compressedBytes: number;
  headerAt: number;
}

interface ZippedFile extends ZipLayout {
  name: string;
  zip: ByteSource;
}

/** It never gives more bytes than the directory declares, so the limit on their sum holds for what really inflates. */
export function zipEntry(name: string, layout: ZipLayout, zip: ByteSource): Entry {
  const { method, checksum, sizeBytes, compressedBytes, headerAt } = layout;
  if (method !== METHODS.stored && method !== METHODS.deflated) {
    throw new ImportError(name, fileMessages.zipMethodUnknown({ method }));
  }
  const file = { name, zip, method, checksum, sizeBytes, compressedBytes, headerAt };
  return {
    name,
    sizeBytes,
    head: async (length) => headOf(file, length),
    read: async () => readWhole(file),
    stream: () => streamOf(file),
  };
}

function headOf(file: ZippedFile, length: number): Uint8Array {
  if (file.sizeBytes <= length) return readWhole(file);
  if (file.method === METHODS.stored) return rawData(file, length).bytes;
  // A byte can inflate to a thousand, so begin with few.
  for (let taken = 256 + length / 8; ; taken *= 2) {
    const bytes = inflate(file, rawData(file, Math.ceil(taken)).bytes, constants.Z_SYNC_FLUSH);
    if (bytes.length >= length || taken >= file.compressedBytes) return bytes.subarray(0, length);
  }
}

function readWhole(file: ZippedFile): Uint8Array {
  const { name, method, compressedBytes, sizeBytes } = file;
  checkFitsInMemory(name, Math.max(compressedBytes, sizeBytes));
  let { bytes } = rawData(file, compressedBytes);
  if (method === METHODS.deflated && compressedBytes > 0) bytes = inflate(file, bytes, constants.Z_FINISH);
  verify(file, bytes.length, crc32(bytes));
  return bytes;
}

async function* streamOf(file: ZippedFile): AsyncIterable<Uint8Array> {
  if (file.sizeBytes <= SMALL_BYTES) return yield readWhole(file);
  const { start } = rawData(file, 0);
  const raw = chunksOf(file.zip, start, start + file.compressedBytes);
  let [readBytes, checksum] = [0, 0];
  try {
    for await (const chunk of file.method === METHODS.stored ? raw : inflating(raw)) {
      readBytes += chunk.length;
      if (readBytes > file.sizeBytes) throw overflow(file);
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    throw asRefusal(file, error);
  }
  verify(file, readBytes, checksum);
}

/** Where the compressed data starts, and up to `maxBytes` of it. */
function rawData(file: ZippedFile, maxBytes: number): { start: number; bytes: Uint8Array } {
  const { name, zip, headerAt, compressedBytes } = file;
  const { bytes: headerBytes, nameLengthAt, extraLengthAt } = LOCAL_HEADER;
  if (headerAt + headerBytes + compressedBytes > zip.sizeBytes) {
    throw new ImportError(name, fileMessages.zipEntryCutShort());
  }
  const length = Math.min(maxBytes, compressedBytes);
  const block = zip.readAt(headerAt, HEADER_GUESS_BYTES + length);
  const header = new DataView(block.buffer, block.byteOffset, block.length);
  if (header.getUint32(0, true) !== SIGNATURES.localHeader) {
    throw new ImportError(name, fileMessages.zipEntryHeaderMissing());
  }
  const skip = headerBytes + header.getUint16(nameLengthAt, true) + header.getUint16(extraLengthAt, true);
  const start = headerAt + skip;
  return { start, bytes: skip <= HEADER_GUESS_BYTES ? block.subarray(skip, skip + length) : zip.readAt(start, length) };
}

function inflate(file: ZippedFile, bytes: Uint8Array, finishFlush: number): Uint8Array {
  const maxOutputLength = Math.min(file.sizeBytes + 1, 2 ** 31);
  // One chunk of the right size saves joining many.
  const chunkSize = finishFlush === constants.Z_FINISH ? Math.max(maxOutputLength, constants.Z_MIN_CHUNK) : undefined;
  try {
    return inflateRawSync(bytes, { finishFlush, maxOutputLength, chunkSize });
  } catch (error) {
    throw asRefusal(file, error);
  }
}

function verify(file: ZippedFile, sizeBytes: number, checksum: number): void {
  if (sizeBytes > file.sizeBytes) throw overflow(file);
  if (sizeBytes < file.sizeBytes) throw new ImportError(file.name, fileMessages.zipEntryCutShort());
  if (checksum !== file.checksum) throw new ImportError(file.name, fileMessages.zipEntryChecksumWrong());
}

function asRefusal(file: ZippedFile, error: unknown): unknown {
  if (error instanceof RequestFailure || !(error instanceof Error)) return error;
  if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") return overflow(file);
  return new ImportError(file.name, fileMessages.zipEntryNotDeflate({ zlibError: error.message }));
}

function overflow({ name, sizeBytes }: ZippedFile): ImportError {
  return new ImportError(name, fileMessages.zipEntryOverflows({ bytes: sizeBytes }), 413);
}

function inflating(chunks: Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // A failure reaches whoever iterates, so the callback has nothing to do.
  return pipeline(Readable.from(chunks, { highWaterMark: 1 }), createInflateRaw({ chunkSize: 1 << 18 }), () => {});
}
