import type { Decoding } from "#core/text/decode-text.ts";

/** One file of what the user gave: on disk, or inside a ZIP. */
export interface Entry {
  /** Its path from the file set's root, with forward slashes. It is what messages call it. */
  name: string;
  /** Where it is on disk. Unset inside a ZIP. */
  path?: string;
  /** Once inflated. */
  sizeBytes: number;
  /** How its text is read. A file set's entries share one. */
  decoding?: Decoding;
  /** Its first bytes, for telling what it is. */
  head(length: number): Promise<Uint8Array>;
  /** Throws an `ImportError` if it is too large to hold in memory. */
  read(): Promise<Uint8Array>;
  stream(): AsyncIterable<Uint8Array>;
}

/**
 * What the user gave, whether one file, several, a folder or a ZIP, as a flat list of files in natural order
 * (`Drone 2` before `Drone 10`). What archivers and operating systems add is left out, as is a folder that wraps it all.
 */
export interface FileSet {
  /** The name of the file or folder, without its extension. */
  name: string;
  entries: Entry[];
  /** What has been assumed of its text so far. */
  warnings: Set<string>;
}

/** What messages call a file set as a whole. */
export function labelOf({ name, entries }: FileSet): string {
  return entries.length === 1 ? entries[0].name : name;
}
