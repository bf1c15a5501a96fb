// yauzl reads a ZIP's directory. The entries' data is read in zip-entry.ts, without a stream for each.
import { isUtf8 } from "node:buffer";
import yauzl from "yauzl";
import { RequestFailure } from "../bus/failure.ts";
import type { Entry } from "./bundle.ts";
import type { ByteSource } from "./byte-source.ts";
import { IMPORT_LIMITS, ImportError, sizeText, tooManyEntries } from "./import-error.ts";
import { zipEntry } from "./zip-entry.ts";

/** A first entry, the end of an empty archive, and the mark of one that could have been split. */
const SIGNATURES = ["PK\x03\x04", "PK\x05\x06", "PK\x07\x08"];
export const ZIP_HEAD_BYTES = 4;
const WINDOW_BYTES = 1 << 18;
const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
const gbk = new TextDecoder("gb18030", { fatal: true });

export function startsLikeZip(bytes: Uint8Array): boolean {
  return SIGNATURES.includes(String.fromCharCode(...bytes.subarray(0, ZIP_HEAD_BYTES)));
}

export async function isZip(entry: Pick<Entry, "head">): Promise<boolean> {
  return startsLikeZip(await entry.head(ZIP_HEAD_BYTES));
}

/** The files of a ZIP, without its folders. */
export async function listZip(zipName: string, source: ByteSource): Promise<Entry[]> {
  const where = { entry: zipName };
  const entries: Entry[] = [];
  let inflatedBytes = 0;
  try {
    const options = { decodeStrings: false, autoClose: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new WindowedReader(source), source.sizeBytes, options);
    if (zip.entryCount > IMPORT_LIMITS.entries) throw tooManyEntries(zipName);
    for await (const record of zip.eachEntry()) {
      inflatedBytes += record.uncompressedSize;
      if (inflatedBytes > IMPORT_LIMITS.inflatedBytes) {
        const cause = `It inflates to over ${sizeText(IMPORT_LIMITS.inflatedBytes)}.`;
        throw new ImportError(where, `${cause} Export the show at a lower rate, or in parts.`, 413);
      }
      if (record.isEncrypted()) throw new ImportError(where, "The ZIP is encrypted. Save it without a password.");
      const name = nameOf(record).replaceAll("\\", "/");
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

/** macOS writes UTF-8 without saying so, and Chinese Windows writes GBK. The standard's own code page comes last. */
function nameOf({ generalPurposeBitFlag: flags, fileNameRaw: bytes, extraFields }: yauzl.Entry): string {
  const isDeclared = (flags & UTF8_FLAG) !== 0 || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  const byTheStandard = (): string => yauzl.getFileNameLowLevel(flags, bytes, extraFields, true);
  if (isDeclared) return byTheStandard();
  if (isUtf8(bytes) && !isJumble(bytes.toString())) return bytes.toString();
  try {
    return gbk.decode(bytes);
  } catch {
    return byTheStandard();
  }
}

/** Many hanzi in GBK are also valid UTF-8, as letters of assorted alphabets that no real name would mix. */
function isJumble(name: string): boolean {
  const letters = name.normalize().replace(/\p{ASCII}/gu, "");
  const isOneAlphabet = /^([\u0080-\u017f\u0218-\u021b]*|[\u0370-\u03ff]*|[\u0400-\u049f]*|[\u0590-\u06ff]*)$/;
  return /^[\u0080-\u07ff]+$/.test(letters) && !isOneAlphabet.test(letters);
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
