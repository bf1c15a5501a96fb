import { type FileHandle, open } from "node:fs/promises";
import type { ChunkIndex } from "@mcap/core";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { UnreadableRecording } from "./format.ts";

/** What a writer needs of a file. A `FileHandle` is one. */
export interface WritableFile {
  write(bytes: Uint8Array, offset: number, length: number, position: number): Promise<{ bytesWritten: number }>;
  truncate(sizeBytes: number): Promise<void>;
  datasync(): Promise<void>;
  close(): Promise<void>;
}

/** Opens a file for reading, for as long as `read` takes. */
export async function withFile<Result>(path: string, read: (file: FileHandle) => Promise<Result>): Promise<Result> {
  const file = await open(path, "r");
  return read(file).finally(() => file.close());
}

/** A disk that is nearly full takes part of a write without an error, and refuses only the next. */
export async function writeAt(file: Pick<WritableFile, "write">, bytes: Uint8Array, position: number): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

/** Exactly these bytes, in a buffer of their own. */
export async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  for (let done = 0; done < length; ) {
    const { bytesRead } = await file.read(bytes, done, length - done, position + done);
    if (bytesRead === 0) throw new UnreadableRecording(recordingFileMessages.mcapTruncated());
    done += bytesRead;
  }
  return bytes;
}

/** A chunk's record, still compressed. */
export function readChunk(file: FileHandle, { chunkStartOffset, chunkLength }: ChunkIndex): Promise<Buffer> {
  return readAt(file, Number(chunkStartOffset), Number(chunkLength));
}
