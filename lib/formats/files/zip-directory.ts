// Reads a ZIP's central directory (PKWARE's APPNOTE, section 4.3). zip-entry.ts reads the data.
//
// We read ZIPs ourselves because a show has a file or two for each drone, and @zip.js/zip.js 2.25 sets up web streams
// for every one. CPU time and peak memory to list and inflate, on Node 20:
//
//                               ours             zip.js
//     a .skyc of 5,000 drones   1.1 s, 140 MB    23 s, 393 MB
//     10,000 CSVs               1.0 s, 126 MB    26 s, 416 MB
import { isAscii } from "node:buffer";
import { crc32 } from "node:zlib";
import { IMPORT_LIMITS, sizeText } from "#contract/limits/import-limits.ts";
import { fileMessages } from "#contract/messages/files.ts";
import { type Decoding, decodeText } from "#core/text/decode-text.ts";
import type { ByteSource } from "./byte-source.ts";
import { bufferOf } from "./byte-source.ts";
import type { Entry } from "./file-set.ts";
import { ImportError, tooManyEntries } from "./import-error.ts";
import { type ZipLayout, zipEntry } from "./zip-entry.ts";
import { FLAGS, MAX_16, MAX_32, SIGNATURES, ZIP64_FIELD } from "./zip-format.ts";

export const ZIP_HEAD_BYTES = 4;
/** A first entry, the end of an empty archive, and the marker of one that could have been split. */
const FIRST_SIGNATURES = [SIGNATURES.localHeader, SIGNATURES.end, SIGNATURES.dataDescriptor];
const END = { bytes: 22, disk: 4, count: 10, directory: 16, commentLength: 20 };
const LOCATOR = { bytes: 20, end64: 8 };
const END64 = { bytes: 56, count: 32, directory: 48 };
const HEADER = { bytes: 46, flags: 8, method: 10, crc: 16, compressed: 20, size: 24, lengths: 28, offset: 42 };
const UNICODE_PATH_FIELD = 0x7075;
const WINDOW_BYTES = 1 << 18;

interface Header extends ZipLayout {
  flags: number;
  rawName: Buffer;
  /** Unset if the ZIP does not say how `rawName` is encoded. */
  name: string | undefined;
}

export function startsLikeZip(bytes: Uint8Array): boolean {
  return bytes.length >= ZIP_HEAD_BYTES && FIRST_SIGNATURES.includes(bufferOf(bytes).readUInt32LE(0));
}

export async function isZip(entry: Pick<Entry, "head">): Promise<boolean> {
  return startsLikeZip(await entry.head(ZIP_HEAD_BYTES));
}

/** The files of a ZIP, without its folders. */
export async function listZip(zipName: string, source: ByteSource, decoding: Decoding = {}): Promise<Entry[]> {
  const directory = new Directory(zipName, source);
  const count = directory.open();
  if (count > IMPORT_LIMITS.entries) throw tooManyEntries(zipName);
  let inflatedBytes = 0;
  const headers = Array.from({ length: count }, () => {
    const header = directory.next();
    inflatedBytes += header.sizeBytes;
    if (inflatedBytes > IMPORT_LIMITS.inflatedBytes) {
      throw new ImportError(zipName, fileMessages.zipTooLarge({ most: sizeText(IMPORT_LIMITS.inflatedBytes) }), 413);
    }
    if (header.flags & FLAGS.encrypted) throw new ImportError(zipName, fileMessages.zipEncrypted());
    return header;
  });
  return namesOf(headers, decoding).flatMap((given, index) => {
    const name = given.replaceAll("\\", "/");
    if (name.endsWith("/")) return [];
    const parts = name.split("/").filter((part) => part !== "" && part !== ".");
    if (parts.includes("..")) throw new ImportError(zipName, fileMessages.zipEntryOutside({ name }));
    return parts.length > 0 ? zipEntry(parts.join("/"), headers[index], source) : [];
  });
}

/** macOS writes UTF-8 without the flag, and Windows its own code page. One encoding is detected for all such names. */
function namesOf(headers: Header[], { encoding, onGuess }: Decoding): string[] {
  const lineEnd = Buffer.from("\n");
  const lines = headers.flatMap(({ name, rawName }) => (name === undefined ? [rawName, lineEnd] : []));
  // The files may be in UTF-16, but their names never are.
  const ofNames = /^utf-?16/i.test(encoding ?? "") ? undefined : encoding;
  const detected = decodeText(Buffer.concat(lines), { encoding: ofNames, onGuess }).split("\n").values();
  return headers.map(({ name }) => name ?? detected.next().value ?? "");
}

/** Reads through a window, so that a size that the ZIP declares never sets the size of a buffer. */
class Directory {
  readonly #zipName: string;
  readonly #source: ByteSource;
  #window: Buffer = Buffer.alloc(0);
  #windowAt = 0;
  #at = 0;

  constructor(zipName: string, source: ByteSource) {
    this.#zipName = zipName;
    this.#source = source;
  }

  /** Moves to the first header, and returns how many there are. */
  open(): number {
    const tailBytes = Math.min(this.#source.sizeBytes, LOCATOR.bytes + END.bytes + MAX_16);
    this.#at = this.#source.sizeBytes - tailBytes;
    const tail = this.#take(tailBytes);
    const isEnd = (at: number): boolean =>
      tail.readUInt32LE(at) === SIGNATURES.end &&
      at + END.bytes + tail.readUInt16LE(at + END.commentLength) === tail.length;
    let end = tail.length - END.bytes;
    while (end >= 0 && !isEnd(end)) end--;
    if (end < 0) throw new ImportError(this.#zipName, fileMessages.zipEndMissing());

    const locator = end - LOCATOR.bytes;
    if (locator >= 0 && tail.readUInt32LE(locator) === SIGNATURES.locator) {
      this.#at = Number(tail.readBigUInt64LE(locator + LOCATOR.end64));
      const end64 = this.#take(END64.bytes, SIGNATURES.end64);
      this.#at = Number(end64.readBigUInt64LE(END64.directory));
      return Number(end64.readBigUInt64LE(END64.count));
    }
    if (tail.readUInt16LE(end + END.disk) !== 0) throw new ImportError(this.#zipName, fileMessages.zipSplit());
    this.#at = tail.readUInt32LE(end + END.directory);
    return tail.readUInt16LE(end + END.count);
  }

  next(): Header {
    const fixed = this.#take(HEADER.bytes, SIGNATURES.centralHeader);
    const rawName = this.#take(fixed.readUInt16LE(HEADER.lengths));
    let extra = this.#take(fixed.readUInt16LE(HEADER.lengths + 2));
    const commentBytes = fixed.readUInt16LE(HEADER.lengths + 4);
    this.#at += commentBytes;
    const flags = fixed.readUInt16LE(HEADER.flags);
    const header: Header = {
      flags,
      rawName,
      name: flags & FLAGS.utf8Name || isAscii(rawName) ? rawName.toString() : undefined,
      method: fixed.readUInt16LE(HEADER.method),
      checksum: fixed.readUInt32LE(HEADER.crc),
      sizeBytes: fixed.readUInt32LE(HEADER.size),
      compressedBytes: fixed.readUInt32LE(HEADER.compressed),
      headerAt: fixed.readUInt32LE(HEADER.offset),
    };
    // Each extra field is a 16-bit id, a 16-bit length and its data.
    while (extra.length >= 4) {
      const [id, data] = [extra.readUInt16LE(0), extra.subarray(4, 4 + extra.readUInt16LE(2))];
      if (id === ZIP64_FIELD) this.#applyZip64(header, data);
      // Version 1, then the checksum of the name that it replaces, which differs once another program renames the file.
      const isName = id === UNICODE_PATH_FIELD && data.length > 5 && data[0] === 1;
      if (isName && data.readUInt32LE(1) === crc32(rawName)) header.name = data.toString("utf8", 5);
      extra = extra.subarray(4 + data.length);
    }
    return header;
  }

  /** The field holds only the values that overflowed, in this order. */
  #applyZip64(header: Header, data: Buffer): void {
    const keys = (["sizeBytes", "compressedBytes", "headerAt"] as const).filter((key) => header[key] === MAX_32);
    if (data.length < keys.length * 8) throw new ImportError(this.#zipName, fileMessages.zipDirectoryDamaged());
    for (const [index, key] of keys.entries()) header[key] = Number(data.readBigUInt64LE(index * 8));
  }

  #take(length: number, signature?: number): Buffer {
    const at = this.#at;
    if (at + length > this.#source.sizeBytes) throw new ImportError(this.#zipName, fileMessages.zipDirectoryCutShort());
    if (at < this.#windowAt || at + length > this.#windowAt + this.#window.length) {
      this.#window = bufferOf(this.#source.readAt(at, WINDOW_BYTES));
      this.#windowAt = at;
    }
    const bytes = this.#window.subarray(at - this.#windowAt, at - this.#windowAt + length);
    if (bytes.length < length || (signature && bytes.readUInt32LE(0) !== signature)) {
      throw new ImportError(this.#zipName, fileMessages.zipDirectoryDamaged());
    }
    this.#at += length;
    return bytes;
  }
}
