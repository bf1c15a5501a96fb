import { pipeline, Readable } from "node:stream";
import { constants, crc32, createInflateRaw, inflateRawSync } from "node:zlib";
import { fileMessages } from "#contract/messages/files.ts";
import { codeOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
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

export function zipEntry(name: string, layout: ZipLayout, zip: ByteSource): Entry {
  const { method, sizeBytes } = layout;
  if (method !== METHODS.stored && method !== METHODS.deflated)
    throw new ImportError({ entry: name }, fileMessages.zipMethodUnknown({ method }));
  const data = new ZipData(name, layout, zip);
  return {
    name,
    sizeBytes,
    head: async (length) => data.head(length),
    read: async () => data.read(),
    stream: () => data.stream(),
  };
}

/** Never gives more bytes than the directory declares, so the limit on their sum holds for what really inflates. */
class ZipData {
  readonly #name: string;
  readonly #layout: ZipLayout;
  readonly #zip: ByteSource;

  constructor(name: string, layout: ZipLayout, zip: ByteSource) {
    this.#name = name;
    this.#layout = layout;
    this.#zip = zip;
  }

  head(length: number): Uint8Array {
    const { method, compressedBytes, sizeBytes } = this.#layout;
    if (sizeBytes <= length) return this.read();
    if (method === METHODS.stored) return this.#compressed(length).bytes;
    // A byte can inflate to a thousand, so begin with few.
    for (let taken = 256 + length / 8; ; taken *= 2) {
      const bytes = this.#inflate(this.#compressed(Math.ceil(taken)).bytes, constants.Z_SYNC_FLUSH);
      if (bytes.length >= length || taken >= compressedBytes) return bytes.subarray(0, length);
    }
  }

  read(): Uint8Array {
    const { method, compressedBytes, sizeBytes } = this.#layout;
    checkFitsInMemory(this.#name, Math.max(compressedBytes, sizeBytes));
    let { bytes } = this.#compressed(compressedBytes);
    if (method === METHODS.deflated && compressedBytes > 0) bytes = this.#inflate(bytes, constants.Z_FINISH);
    this.#verify(bytes.length, crc32(bytes));
    return bytes;
  }

  async *stream(): AsyncIterable<Uint8Array> {
    const { method, compressedBytes, sizeBytes } = this.#layout;
    if (sizeBytes <= SMALL_BYTES) return yield this.read();
    const { start } = this.#compressed(0);
    const raw = chunksOf(this.#zip, start, start + compressedBytes);
    let [readBytes, checksum] = [0, 0];
    try {
      for await (const chunk of method === METHODS.stored ? raw : inflating(raw)) {
        readBytes += chunk.length;
        if (readBytes > sizeBytes) throw this.#overflow();
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      throw this.#asRefusal(error);
    }
    this.#verify(readBytes, checksum);
  }

  /** Where the data starts, and up to `maxBytes` of it. */
  #compressed(maxBytes: number): { start: number; bytes: Uint8Array } {
    const { headerAt, compressedBytes } = this.#layout;
    if (headerAt + LOCAL_HEADER.bytes + compressedBytes > this.#zip.sizeBytes)
      throw this.#damaged(fileMessages.zipEntryCutShort());
    const length = Math.min(maxBytes, compressedBytes);
    const block = this.#zip.readAt(headerAt, HEADER_GUESS_BYTES + length);
    const header = new DataView(block.buffer, block.byteOffset, block.length);
    if (header.getUint32(0, true) !== SIGNATURES.localHeader) throw this.#damaged(fileMessages.zipEntryHeaderMissing());
    const { bytes, nameLengthAt, extraLengthAt } = LOCAL_HEADER;
    const skip = bytes + header.getUint16(nameLengthAt, true) + header.getUint16(extraLengthAt, true);
    const start = headerAt + skip;
    return {
      start,
      bytes: skip <= HEADER_GUESS_BYTES ? block.subarray(skip, skip + length) : this.#zip.readAt(start, length),
    };
  }

  #inflate(bytes: Uint8Array, finishFlush: number): Uint8Array {
    const maxOutputLength = Math.min(this.#layout.sizeBytes + 1, 2 ** 31);
    // One chunk of the right size saves joining many.
    const chunkSize = finishFlush === constants.Z_FINISH ? Math.max(maxOutputLength, constants.Z_MIN_CHUNK) : undefined;
    try {
      return inflateRawSync(bytes, { finishFlush, maxOutputLength, chunkSize });
    } catch (error) {
      throw this.#asRefusal(error);
    }
  }

  #verify(sizeBytes: number, checksum: number): void {
    if (sizeBytes > this.#layout.sizeBytes) throw this.#overflow();
    if (sizeBytes < this.#layout.sizeBytes) throw this.#damaged(fileMessages.zipEntryCutShort());
    if (checksum !== this.#layout.checksum) throw this.#damaged(fileMessages.zipEntryChecksumWrong());
  }

  #asRefusal(error: unknown): unknown {
    if (error instanceof RequestFailure || !(error instanceof Error)) return error;
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") return this.#overflow();
    return this.#damaged(fileMessages.zipEntryNotDeflate({ zlibError: error.message }));
  }

  #overflow(): ImportError {
    return new ImportError(
      { entry: this.#name },
      fileMessages.zipEntryOverflows({ bytes: this.#layout.sizeBytes }),
      413,
    );
  }

  #damaged(cause: CodedMessage): ImportError {
    return new ImportError({ entry: this.#name }, cause);
  }
}

function inflating(chunks: Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // A failure reaches whoever iterates, so the callback has nothing to do.
  return pipeline(Readable.from(chunks, { highWaterMark: 1 }), createInflateRaw({ chunkSize: 1 << 18 }), () => {});
}
