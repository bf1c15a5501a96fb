// The attachments that hold a flight's telemetry and events. They lie apart from the chunks, so that either is read without frames.
import { type AttachmentIndex, McapStreamReader } from "@mcap/core";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import type { Unpacking } from "./chunk.ts";
import { CHUNK_LIMITS, UnreadableRecording } from "./format.ts";

export const BLOCK_NAMES = { key: "aircraft/key.zst", step: "aircraft/step.zst", events: "events.json.zst" };

/** Before it is compressed. */
export interface Block {
  name: string;
  /** Of the first thing in it. */
  logTime: bigint;
  data: Uint8Array;
}

/** The content of a block's attachment record. */
export async function unpackBlock(
  bytes: Uint8Array,
  { name }: AttachmentIndex,
  unpacking: Unpacking,
): Promise<Uint8Array> {
  try {
    const reader = new McapStreamReader({ noMagicPrefix: true, validateCrcs: true });
    reader.append(bytes);
    const record = reader.nextRecord();
    if (record?.type === "Attachment" && record.name === name) {
      const size = contentSizeOf(record.data);
      if (size <= CHUNK_LIMITS.bytes * 4) return await unpacking.decompress(record.data, size);
    }
  } catch (cause) {
    throw new UnreadableRecording(recordingFileMessages.mcapAttachmentMalformed({ name }), { cause });
  }
  throw new UnreadableRecording(recordingFileMessages.mcapAttachmentMisplaced({ name }));
}

/** From the header of a zstd frame without a dictionary: RFC 8878, 3.1.1.1. */
function contentSizeOf(frame: Uint8Array): number {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const at = frame[4] & 0x20 ? 5 : 6;
  const width = frame[4] >> 6;
  if (width === 0) return frame[at];
  return width === 1 ? view.getUint16(at, true) + 256 : view.getUint32(at, true);
}
