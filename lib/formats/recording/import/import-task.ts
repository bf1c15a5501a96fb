import type { Entry } from "#formats/files/file-set.ts";

/** One file on its way to becoming a recording. */
export interface ImportTask {
  entry: Entry;
  /** The file to write. After a failure, the caller removes it. */
  outPath: string;
  name: string;
  createdAtMs: number;
  firstId: number | undefined;
  /** From 0 to 1. */
  progress(share: number): void;
}

/** The file's bytes. Reading them all takes the progress from `from` to `to`. */
export async function* piecesOf({ entry, progress }: ImportTask, from: number, to: number): AsyncGenerator<Uint8Array> {
  let readBytes = 0;
  for await (const piece of entry.stream()) {
    yield piece;
    readBytes += piece.length;
    progress(from + (to - from) * Math.min(1, readBytes / entry.sizeBytes));
  }
}
