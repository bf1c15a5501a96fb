import { type FileHandle, open } from "node:fs/promises";
import { NODE_UNPACKING } from "../compression.ts";
import { type FileIndex, readIndex } from "../read-index.ts";
import { readAt } from "../recording-file.ts";
import type { FlightSource } from "./flight-source.ts";

/** A recording on disk, finished or still growing. Its methods throw an `UnreadableRecording`. */
export class FlightFile implements FlightSource {
  index: FileIndex;
  readonly crc32 = NODE_UNPACKING.crc32;
  readonly decompress = NODE_UNPACKING.decompress;
  readonly #file: FileHandle;

  static async open(path: string): Promise<FlightFile> {
    const file = await open(path, "r");
    try {
      return new FlightFile(file, await readIndex(file));
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  private constructor(file: FileHandle, index: FileIndex) {
    this.#file = file;
    this.index = index;
  }

  /** Adds to `index` what has been committed since. It reads only that. */
  async refresh(): Promise<void> {
    const { unfinished, fileBytes } = this.index;
    if (unfinished || (await this.#file.stat()).size !== fileBytes)
      this.index = await readIndex(this.#file, unfinished);
  }

  read(offset: number, length: number): Promise<Uint8Array> {
    return readAt(this.#file, offset, length);
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}
