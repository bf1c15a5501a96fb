import { type FileHandle, open } from "node:fs/promises";
import { MCAP_MAGIC, McapIndexedReader } from "@mcap/core";
import { messageOf } from "../errors/caught.ts";
import { CONTENTS_NAME, withOmission } from "./contents.ts";
import { type Body, CUT_SHORT, durationSOf, type RecordingIndex, UnreadableRecording } from "./format.ts";
import { readAt } from "./recording-file.ts";
import { describedBy, scanBody } from "./scan.ts";

const MAGIC = Buffer.from(MCAP_MAGIC);

export interface FileIndex extends RecordingIndex {
  fileBytes: number;
  /** Set if the file has no ending. */
  unfinished?: Body;
}

/** Reads a file's index, or works it out if it has none. Throws an `UnreadableRecording`, and never changes the file. */
export async function readIndex(file: FileHandle): Promise<FileIndex> {
  const { size } = await file.stat();
  const first = await readIndexOf(file, size).catch(() => undefined);
  const { size: sizeNow } = await file.stat();
  // A rename or a change of its limits replaces the ending by a longer one, and may have done so meanwhile.
  return first && (!first.unfinished || sizeNow === size) ? first : readIndexOf(file, sizeNow);
}

async function readIndexOf(file: FileHandle, fileBytes: number): Promise<FileIndex> {
  const hasMagicAt = async (at: number): Promise<boolean> => MAGIC.equals(await readAt(file, at, MAGIC.length));
  try {
    if (fileBytes < MAGIC.length * 2 || !(await hasMagicAt(0))) throw new UnreadableRecording("it is not an MCAP file");
    if (await hasMagicAt(fileBytes - MAGIC.length)) return { ...(await readSummary(file, fileBytes)), fileBytes };
    const unfinished = await scanBody(file, fileBytes);
    const { contents, chunks, attachments } = unfinished;
    return { contents: withOmission(contents, CUT_SHORT), chunks, attachments, fileBytes, unfinished };
  } catch (error) {
    if (error instanceof UnreadableRecording) throw error;
    throw new UnreadableRecording(messageOf(error), { cause: error });
  }
}

/** The same by path. A file that was cut short can still be resumed afterwards. */
export async function indexAt(path: string): Promise<FileIndex> {
  const file = await open(path, "r");
  return readIndex(file).finally(() => file.close());
}

async function readSummary(file: FileHandle, fileBytes: number): Promise<RecordingIndex> {
  const checkPlace = (offset: bigint, length: bigint): void => {
    if (offset + length > fileBytes) throw new UnreadableRecording("its index points beyond its end");
  };
  const read = (offset: bigint, length: bigint): Promise<Uint8Array> => {
    checkPlace(offset, length);
    return readAt(file, Number(offset), Number(length));
  };
  const reader = await McapIndexedReader.Initialize({ readable: { size: async () => BigInt(fileBytes), read } });
  const latest = reader.metadataIndexes.findLast(({ name }) => name === CONTENTS_NAME);
  if (!latest) throw new UnreadableRecording("it is not a Swarmstage recording");
  for (const { chunkStartOffset, chunkLength } of reader.chunkIndexes) checkPlace(chunkStartOffset, chunkLength);
  const { chunkIndexes: chunks, attachmentIndexes: attachments } = reader;
  for (const { offset, length } of attachments) checkPlace(offset, length);
  return {
    contents: describedBy(await read(latest.offset, latest.length), durationSOf({ chunks })),
    chunks,
    attachments,
  };
}
