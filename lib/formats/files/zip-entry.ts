import { pipeline, Readable } from "node:stream";
import { constants, crc32, createInflateRaw, inflateRawSync } from "node:zlib";
import type yauzl from "yauzl";
import { codeOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type ByteSource, chunksOf } from "./byte-source.ts";
import type { Entry } from "./file-set.ts";
import { checkFitsInMemory, ImportError } from "./import-error.ts";

const [STORED, DEFLATED] = [0, 8];
const LOCAL_HEADER = { signature: 0x04034b50, bytes: 30, nameLengthAt: 26, extraLengthAt: 28 };
/** Room for a local header's name and extra fields, so that one read usually brings the data too. */
const HEADER_GUESS_BYTES = 256;
/** Up to here, inflating at once is quicker than a stream. */
const SMALL_BYTES = 1 << 20;

type Layout = Pick<
  yauzl.Entry,
  "compressionMethod" | "compressedSize" | "uncompressedSize" | "crc32" | "relativeOffsetOfLocalHeader"
>;

/** Keeps only the numbers of yauzl's record, which is several times their size. */
export function zipEntry(name: string, record: Layout, zip: ByteSource): Entry {
  const { compressionMethod, compressedSize, uncompressedSize, crc32, relativeOffsetOfLocalHeader } = record;
  if (compressionMethod !== STORED && compressionMethod !== DEFLATED) {
    const cause = `It is compressed by method ${compressionMethod}, which cannot be read.`;
    throw new ImportError({ entry: name }, `${cause} Make the ZIP again with Deflate, or give the unpacked folder.`);
  }
  const layout = { compressionMethod, compressedSize, uncompressedSize, crc32, relativeOffsetOfLocalHeader };
  const data = new ZipData(name, layout, zip);
  return {
    name,
    sizeBytes: uncompressedSize,
    head: async (length) => data.head(length),
    read: async () => data.read(),
    stream: () => data.stream(),
  };
}

/** Never gives more bytes than the directory declares, so the limit on their sum holds for what really inflates. */
class ZipData {
  readonly #name: string;
  readonly #layout: Layout;
  readonly #zip: ByteSource;

  constructor(name: string, layout: Layout, zip: ByteSource) {
    this.#name = name;
    this.#layout = layout;
    this.#zip = zip;
  }

  head(length: number): Uint8Array {
    const { compressionMethod, compressedSize, uncompressedSize } = this.#layout;
    if (uncompressedSize <= length) return this.read();
    if (compressionMethod === STORED) return this.#compressed(length).bytes;
    // A byte can inflate to a thousand, so begin with few.
    for (let taken = 256 + length / 8; ; taken *= 2) {
      const bytes = this.#inflate(this.#compressed(Math.ceil(taken)).bytes, constants.Z_SYNC_FLUSH);
      if (bytes.length >= length || taken >= compressedSize) return bytes.subarray(0, length);
    }
  }

  read(): Uint8Array {
    const { compressionMethod, compressedSize, uncompressedSize } = this.#layout;
    checkFitsInMemory(this.#name, Math.max(compressedSize, uncompressedSize));
    let { bytes } = this.#compressed(compressedSize);
    if (compressionMethod === DEFLATED && compressedSize > 0) bytes = this.#inflate(bytes, constants.Z_FINISH);
    this.#verify(bytes.length, crc32(bytes));
    return bytes;
  }

  async *stream(): AsyncIterable<Uint8Array> {
    const { compressionMethod, compressedSize, uncompressedSize } = this.#layout;
    if (uncompressedSize <= SMALL_BYTES) return yield this.read();
    const { start } = this.#compressed(0);
    const raw = chunksOf(this.#zip, start, start + compressedSize);
    let [sizeBytes, checksum] = [0, 0];
    try {
      for await (const chunk of compressionMethod === STORED ? raw : inflating(raw)) {
        sizeBytes += chunk.length;
        if (sizeBytes > uncompressedSize) throw this.#overflow();
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      throw this.#explained(error);
    }
    this.#verify(sizeBytes, checksum);
  }

  /** Where the data starts, and up to `maxBytes` of it. */
  #compressed(maxBytes: number): { start: number; bytes: Uint8Array } {
    const { relativeOffsetOfLocalHeader: headerAt, compressedSize } = this.#layout;
    if (headerAt + LOCAL_HEADER.bytes + compressedSize > this.#zip.sizeBytes) throw this.#damaged("it is cut short");
    const length = Math.min(maxBytes, compressedSize);
    const block = this.#zip.readAt(headerAt, HEADER_GUESS_BYTES + length);
    const header = new DataView(block.buffer, block.byteOffset, block.length);
    if (header.getUint32(0, true) !== LOCAL_HEADER.signature) throw this.#damaged("its header is missing");
    const { bytes, nameLengthAt, extraLengthAt } = LOCAL_HEADER;
    const skip = bytes + header.getUint16(nameLengthAt, true) + header.getUint16(extraLengthAt, true);
    const start = headerAt + skip;
    return {
      start,
      bytes: skip <= HEADER_GUESS_BYTES ? block.subarray(skip, skip + length) : this.#zip.readAt(start, length),
    };
  }

  #inflate(bytes: Uint8Array, finishFlush: number): Uint8Array {
    const maxOutputLength = Math.min(this.#layout.uncompressedSize + 1, 2 ** 31);
    // One chunk of the right size saves joining many.
    const chunkSize = finishFlush === constants.Z_FINISH ? Math.max(maxOutputLength, constants.Z_MIN_CHUNK) : undefined;
    try {
      return inflateRawSync(bytes, { finishFlush, maxOutputLength, chunkSize });
    } catch (error) {
      throw this.#explained(error);
    }
  }

  #verify(sizeBytes: number, checksum: number): void {
    if (sizeBytes > this.#layout.uncompressedSize) throw this.#overflow();
    if (sizeBytes < this.#layout.uncompressedSize) throw this.#damaged("it is cut short");
    if (checksum !== this.#layout.crc32) throw this.#damaged("its checksum is wrong");
  }

  #explained(error: unknown): unknown {
    if (error instanceof RequestFailure || !(error instanceof Error)) return error;
    return codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? this.#overflow() : this.#damaged(error.message);
  }

  #overflow(): ImportError {
    const cause = `It inflates past the ${this.#layout.uncompressedSize} bytes that the ZIP declares.`;
    return new ImportError({ entry: this.#name }, `${cause} Make the ZIP again.`, 413);
  }

  #damaged(cause: string): ImportError {
    return new ImportError({ entry: this.#name }, `It is damaged in the ZIP (${cause}). Copy or export the ZIP again.`);
  }
}

function inflating(chunks: Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // A failure reaches whoever iterates, so the callback has nothing to do.
  return pipeline(Readable.from(chunks, { highWaterMark: 1 }), createInflateRaw({ chunkSize: 1 << 18 }), () => {});
}
