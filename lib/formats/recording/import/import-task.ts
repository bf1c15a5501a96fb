import { type Entry, progressMeter } from "#formats/files/file-set.ts";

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
export function piecesOf({ entry, progress }: ImportTask, from: number, to: number): AsyncGenerator<Uint8Array> {
  const metered = progressMeter([entry], (share) => progress(from + (to - from) * share));
  return metered(entry.stream());
}
