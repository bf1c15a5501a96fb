// One MCAP chunk record. @mcap/core reads chunks only through readers that decompress on the caller's thread.

import { fromBinary } from "@bufbuild/protobuf";
import { type Chunk, Opcode } from "@mcap/core";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { type RecordedFrame, RecordedFrameSchema } from "#proto";
import {
  CHANNELS,
  CHUNK_LIMITS,
  type ChannelId,
  COMPRESSION,
  RECORD_HEAD_BYTES,
  UnreadableRecording,
} from "./format.ts";

/** From a chunk record's opcode to its compressed bytes. */
export const CHUNK_HEAD_BYTES = RECORD_HEAD_BYTES + 40 + COMPRESSION.length;
/** From a message record's opcode to its data. */
const MESSAGE_HEAD_BYTES = RECORD_HEAD_BYTES + 22;

type ChunkHead = Omit<Chunk, "records"> & { compressedSize: bigint };

export interface Message {
  logTime: bigint;
  data: Uint8Array;
}

/** Turns a chunk record into the records inside it. It may take over the buffer. */
export type Unpack = (record: Uint8Array) => Promise<Uint8Array>;

/** What reading needs of its platform. */
export interface Unpacking {
  /** zstd. */
  decompress(bytes: Uint8Array, size: number): Promise<Uint8Array> | Uint8Array;
  crc32(bytes: Uint8Array): number;
}

export function chunkHeadOf(record: Uint8Array): ChunkHead {
  const view = viewOf(record);
  if (record.length < CHUNK_HEAD_BYTES || record[0] !== Opcode.CHUNK)
    throw new UnreadableRecording(recordingFileMessages.mcapChunkMissing());
  const head = {
    messageStartTime: view.getBigUint64(9, true),
    messageEndTime: view.getBigUint64(17, true),
    uncompressedSize: view.getBigUint64(25, true),
    uncompressedCrc: view.getUint32(33, true),
    compression: String.fromCharCode(...record.subarray(41, 41 + COMPRESSION.length)),
    compressedSize: view.getBigUint64(CHUNK_HEAD_BYTES - 8, true),
  };
  const isSound =
    head.compression === COMPRESSION &&
    head.uncompressedSize <= CHUNK_LIMITS.bytes * 2 &&
    head.compressedSize + BigInt(CHUNK_HEAD_BYTES - RECORD_HEAD_BYTES) === view.getBigUint64(1, true);
  if (!isSound) throw new UnreadableRecording(recordingFileMessages.mcapBadChunkHeader());
  return head;
}

/** The records inside a chunk record. */
export async function unpackRecords(record: Uint8Array, unpacking: Unpacking): Promise<Uint8Array> {
  const { uncompressedSize, uncompressedCrc } = chunkHeadOf(record);
  let records: Uint8Array;
  try {
    records = await unpacking.decompress(record.subarray(CHUNK_HEAD_BYTES), Number(uncompressedSize));
  } catch {
    throw new UnreadableRecording(recordingFileMessages.mcapBadCompression());
  }
  if (unpacking.crc32(records) !== uncompressedCrc)
    throw new UnreadableRecording(recordingFileMessages.mcapBadChecksum());
  return records;
}

/** The `RecordedFrame` messages among a chunk's records, not copied. */
export function framesIn(records: Uint8Array): Message[] {
  const frames = messagesIn(records, CHANNELS.frames.id);
  if (frames.length === 0) throw new UnreadableRecording(recordingFileMessages.mcapChunkEmpty());
  return frames;
}

/** One channel's messages among a chunk's records, not copied. */
export function messagesIn(records: Uint8Array, channelId: ChannelId): Message[] {
  const view = viewOf(records);
  const messages: Message[] = [];
  for (let at = 0; at < records.length; ) {
    const end = at + RECORD_HEAD_BYTES + Number(view.getBigUint64(at + 1, true));
    if (records[at] === Opcode.MESSAGE && view.getUint16(at + RECORD_HEAD_BYTES, true) === channelId) {
      messages.push({
        logTime: view.getBigUint64(at + 15, true),
        data: records.subarray(at + MESSAGE_HEAD_BYTES, end),
      });
    }
    at = end;
  }
  return messages;
}

/** The frame at this place among a chunk's. The first must be a keyframe, or a seek would have nothing to start from. */
export function parseFrame(data: Uint8Array, place: number): RecordedFrame {
  const frame = fromBinary(RecordedFrameSchema, data);
  if (place === 0 && !frame.isKeyframe) throw new UnreadableRecording(recordingFileMessages.mcapNoKeyframe());
  return frame;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
