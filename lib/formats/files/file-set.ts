import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { Decoding } from "#core/text/decode-text.ts";

/** One file of what the user gave: on disk, or inside a ZIP. */
export interface Entry {
  /** Its path from the file set's root, with forward slashes. Messages use it as the file's name. */
  name: string;
  /** Where it is on disk. Unset inside a ZIP. */
  path?: string;
  /** Uncompressed. */
  sizeBytes: number;
  /** How its text is read. A file set's entries share one. */
  decoding?: Decoding;
  /** Its first bytes, for format detection. */
  head(length: number): Promise<Uint8Array>;
  /** Throws an `ImportError` if it is too large to hold in memory. */
  read(): Promise<Uint8Array>;
  stream(): AsyncIterable<Uint8Array>;
}

/**
 * What the user gave, whether one file, several, a folder or a ZIP, as a flat list of files in natural order
 * (`Drone 2` before `Drone 10`). Junk such as `.DS_Store` is left out, as is a common parent folder.
 */
export interface FileSet {
  /** The name of the file or folder, without its extension. */
  name: string;
  entries: Entry[];
  /** The text encodings that have been guessed so far. */
  warnings: CodedMessage[];
}

/** The name of the whole set in messages. */
export function labelOf({ name, entries }: FileSet): string {
  return entries.length === 1 ? entries[0].name : name;
}

/** Makes a pass-through for the streams of these files, which reports the share of their bytes that has been read. */
export function progressMeter(files: Array<Pick<Entry, "sizeBytes">>, onProgress?: (share: number) => void) {
  const totalBytes = files.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  let readBytes = 0;
  return async function* (chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      yield chunk;
      readBytes += chunk.length;
      onProgress?.(Math.min(readBytes / (totalBytes || 1), 1));
    }
  };
}
