import { type FileHandle, stat } from "node:fs/promises";
import { MCAP_MAGIC, McapIndexedReader } from "@mcap/core";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { codeOf, isSystemError } from "#core/errors/caught.ts";
import { CONTENTS_NAME, withOmission } from "./contents.ts";
import {
  type Body,
  CUT_SHORT,
  durationSOf,
  type RecordingIndex,
  UnreadableRecording,
  unreadableReason,
} from "./format.ts";
import { readAt, withFile } from "./recording-file.ts";
import { describedBy, scanBody } from "./scan.ts";

const MAGIC = Buffer.from(MCAP_MAGIC);
/** The schemas make most of it. */
const LARGEST_HEADER_BYTES = 256 * 1024;

export interface FileIndex extends RecordingIndex {
  fileBytes: number;
  /** Set if the file has no ending. */
  unfinished?: Body;
}

/**
 * Reads a file's index, or works it out if it has none: onwards from `known`, if it was read before. Throws an
 * `UnreadableRecording`, and never changes the file.
 */
export async function readIndex(file: FileHandle, known?: Body): Promise<FileIndex> {
  try {
    if (!(await hasMagicAt(file, 0, (await file.stat()).size)))
      throw new UnreadableRecording(recordingFileMessages.mcapNoMagic());
    const ended = await readEnding(file);
    if (ended) return ended;
    const { size: fileBytes } = await file.stat();
    const unfinished = await scanBody(file, fileBytes, known);
    const { contents, chunks, attachments } = unfinished;
    // A new ending may have been half written at the first try.
    const endedSince = await readEnding(file);
    return endedSince ?? { contents: withOmission(contents, CUT_SHORT), chunks, attachments, fileBytes, unfinished };
  } catch (error) {
    if (error instanceof UnreadableRecording) throw error;
    throw new UnreadableRecording(unreadableReason(error), { cause: error });
  }
}

/** Unset if the file has no ending. Retries if `writeSettings` replaces the ending meanwhile. */
async function readEnding(file: FileHandle): Promise<FileIndex | undefined> {
  for (;;) {
    const { size: fileBytes } = await file.stat();
    const isUnchanged = async (): Promise<boolean> => (await file.stat()).size === fileBytes;
    try {
      if (await hasMagicAt(file, fileBytes - MAGIC.length, fileBytes)) {
        return { ...(await readSummary(file, fileBytes)), fileBytes };
      }
      if (await isUnchanged()) return undefined;
    } catch (error) {
      if (await isUnchanged()) throw error;
    }
  }
}

async function hasMagicAt(file: FileHandle, at: number, fileBytes: number): Promise<boolean> {
  return fileBytes >= MAGIC.length * 2 && MAGIC.equals(await readAt(file, at, MAGIC.length));
}

/** `readIndex` by path. A file that was cut short can still be resumed afterwards. */
export function indexAt(path: string): Promise<FileIndex> {
  return withFile(path, readIndex);
}

/** Whether the file is missing, or is cut off before the end of its first description, and so holds nothing. */
export async function endsInHeader(path: string): Promise<boolean> {
  try {
    const { size } = await stat(path);
    if (size < MAGIC.length * 2) return true;
    if (size <= LARGEST_HEADER_BYTES) await indexAt(path);
    return false;
  } catch (error) {
    if (isSystemError(error)) return codeOf(error) === "ENOENT";
    return error instanceof UnreadableRecording && error.reason.code === recordingFileMessages.mcapBadBeginning().code;
  }
}

async function readSummary(file: FileHandle, fileBytes: number): Promise<RecordingIndex> {
  const checkPlace = (offset: bigint, length: bigint): void => {
    if (offset + length > fileBytes) throw new UnreadableRecording(recordingFileMessages.mcapIndexBeyondEnd());
  };
  const read = (offset: bigint, length: bigint): Promise<Uint8Array> => {
    checkPlace(offset, length);
    return readAt(file, Number(offset), Number(length));
  };
  const reader = await McapIndexedReader.Initialize({ readable: { size: async () => BigInt(fileBytes), read } });
  const latest = reader.metadataIndexes.findLast(({ name }) => name === CONTENTS_NAME);
  if (!latest) throw new UnreadableRecording(recordingFileMessages.mcapNotOurs());
  for (const { chunkStartOffset, chunkLength } of reader.chunkIndexes) checkPlace(chunkStartOffset, chunkLength);
  const { chunkIndexes: chunks, attachmentIndexes: attachments } = reader;
  for (const { offset, length } of attachments) checkPlace(offset, length);
  return {
    contents: describedBy(await read(latest.offset, latest.length), durationSOf({ chunks })),
    chunks,
    attachments,
  };
}
