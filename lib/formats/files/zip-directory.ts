// yauzl reads a ZIP's directory. The entries' data is read in zip-entry.ts, without a stream for each.

import { isAscii } from "node:buffer";
import yauzl from "yauzl";
import { IMPORT_LIMITS, sizeText } from "#contract/limits/import-limits.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type Decoding, decodeText } from "#core/text/decode-text.ts";
import type { ByteSource } from "./byte-source.ts";
import type { Entry } from "./file-set.ts";
import { ImportError, tooManyEntries } from "./import-error.ts";
import { zipEntry } from "./zip-entry.ts";

/** A first entry, the end of an empty archive, and the mark of one that could have been split. */
const SIGNATURES = ["PK\x03\x04", "PK\x05\x06", "PK\x07\x08"];
export const ZIP_HEAD_BYTES = 4;
const WINDOW_BYTES = 1 << 18;
const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;

export function startsLikeZip(bytes: Uint8Array): boolean {
  return SIGNATURES.includes(String.fromCharCode(...bytes.subarray(0, ZIP_HEAD_BYTES)));
}

export async function isZip(entry: Pick<Entry, "head">): Promise<boolean> {
  return startsLikeZip(await entry.head(ZIP_HEAD_BYTES));
}

/** The files of a ZIP, without its folders. */
export async function listZip(zipName: string, source: ByteSource, decoding: Decoding = {}): Promise<Entry[]> {
  const where = { entry: zipName };
  const entries: Entry[] = [];
  let inflatedBytes = 0;
  try {
    const options = { decodeStrings: false, autoClose: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new WindowedReader(source), source.sizeBytes, options);
    if (zip.entryCount > IMPORT_LIMITS.entries) throw tooManyEntries(zipName);
    const records: yauzl.Entry[] = [];
    for await (const record of zip.eachEntry()) {
      inflatedBytes += record.uncompressedSize;
      if (inflatedBytes > IMPORT_LIMITS.inflatedBytes) {
        const cause = `It inflates to over ${sizeText(IMPORT_LIMITS.inflatedBytes)}.`;
        throw new ImportError(where, `${cause} Export the show at a lower rate, or in parts.`, 413);
      }
      if (record.isEncrypted()) throw new ImportError(where, "The ZIP is encrypted. Save it without a password.");
      records.push(record);
    }
    const names = namesOf(records, decoding);
    for (const [index, record] of records.entries()) {
      const name = names[index].replaceAll("\\", "/");
      if (name.endsWith("/")) continue;
      const parts = name.split("/").filter((part) => part !== "" && part !== ".");
      if (parts.includes("..")) {
        throw new ImportError(
          where,
          `Its entry ${name} leaves the archive. Make the ZIP again from the show's folder.`,
        );
      }
      if (parts.length > 0) entries.push(zipEntry(parts.join("/"), record, source));
    }
  } catch (error) {
    if (error instanceof RequestFailure || !(error instanceof Error)) throw error;
    const [cause] = error.message.split(/[.:] /);
    throw new ImportError(where, `The ZIP is cut short or damaged (${cause}). Copy or export it again.`);
  }
  return entries;
}

/** macOS writes UTF-8 without saying so, and Windows its own code page. Those names are read as one text. */
function namesOf(records: yauzl.Entry[], { encoding, onGuess }: Decoding): string[] {
  const isKnown = ({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: yauzl.Entry): boolean =>
    (flags & UTF8_FLAG) !== 0 || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD) || isAscii(fileNameRaw);
  const lineEnd = Buffer.from("\n");
  const lines = records.flatMap((record) => (isKnown(record) ? [] : [record.fileNameRaw, lineEnd]));
  // The files may be in UTF-16, but their names never are.
  const ofNames = /^utf-?16/i.test(encoding ?? "") ? undefined : encoding;
  const others = decodeText(Buffer.concat(lines), { encoding: ofNames, onGuess }).split("\n").values();
  return records.map((record) =>
    isKnown(record)
      ? yauzl.getFileNameLowLevel(record.generalPurposeBitFlag, record.fileNameRaw, record.extraFields, true)
      : (others.next().value ?? ""),
  );
}

/** yauzl asks for a few bytes at a time, twice for each entry. */
class WindowedReader extends yauzl.RandomAccessReader {
  readonly #source: ByteSource;
  #window: Uint8Array = new Uint8Array();
  #start = 0;

  constructor(source: ByteSource) {
    super();
    this.#source = source;
  }

  override read(into: Buffer, at: number, length: number, position: number, done: (error: Error | null) => void): void {
    let failure: Error | null = null;
    try {
      if (position + length > this.#source.sizeBytes) throw new Error("its directory runs past its end");
      if (position < this.#start || position + length > this.#start + this.#window.length) {
        this.#window = this.#source.readAt(position, Math.max(length, WINDOW_BYTES));
        this.#start = position;
      }
      into.set(this.#window.subarray(position - this.#start, position - this.#start + length), at);
    } catch (error) {
      failure = error as Error;
    }
    queueMicrotask(() => done(failure));
  }
}
