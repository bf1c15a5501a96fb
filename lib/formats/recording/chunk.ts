// One MCAP chunk record. @mcap/core reads chunks only through readers that decompress on the caller's thread.

import { crc32 } from "node:zlib";
import { fromBinary } from "@bufbuild/protobuf";
import zstd from "@foxglove/wasm-zstd";
import { type Chunk, type McapChunkBuilder, Opcode } from "@mcap/core";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { type RecordedFrame, RecordedFrameSchema } from "#proto";
import { bufferOf } from "../files/byte-source.ts";
import {
  CHANNELS,
  CHUNK_LIMITS,
  type ChannelId,
  COMPRESSION,
  RECORD_HEAD_BYTES,
  UnreadableRecording,
} from "./format.ts";

/** Residuals are close to noise, in which the higher levels find little more. */
const ZSTD_LEVEL = 1;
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

export async function packChunk({ buffer, messageStartTime, messageEndTime }: McapChunkBuilder): Promise<Chunk> {
  await zstd.isLoaded;
  return {
    messageStartTime,
    messageEndTime,
    uncompressedSize: BigInt(buffer.length),
    uncompressedCrc: crc32(buffer),
    compression: COMPRESSION,
    records: zstd.compress(buffer, ZSTD_LEVEL),
  };
}

export function chunkHeadOf(record: Uint8Array): ChunkHead {
  const bytes = bufferOf(record);
  if (bytes.length < CHUNK_HEAD_BYTES || bytes[0] !== Opcode.CHUNK)
    throw new UnreadableRecording(recordingFileMessages.mcapChunkMissing());
  const head = {
    messageStartTime: bytes.readBigUInt64LE(9),
    messageEndTime: bytes.readBigUInt64LE(17),
    uncompressedSize: bytes.readBigUInt64LE(25),
    uncompressedCrc: bytes.readUInt32LE(33),
    compression: bytes.toString("latin1", 41, 41 + COMPRESSION.length),
    compressedSize: bytes.readBigUInt64LE(CHUNK_HEAD_BYTES - 8),
  };
  const isSound =
    head.compression === COMPRESSION &&
    head.uncompressedSize <= CHUNK_LIMITS.bytes * 2 &&
    head.compressedSize + BigInt(CHUNK_HEAD_BYTES - RECORD_HEAD_BYTES) === bytes.readBigUInt64LE(1);
  if (!isSound) throw new UnreadableRecording(recordingFileMessages.mcapBadChunkHeader());
  return head;
}

export const unpackChunk: Unpack = async (record) => {
  const { uncompressedSize, uncompressedCrc } = chunkHeadOf(record);
  await zstd.isLoaded;
  let records: Uint8Array;
  try {
    records = zstd.decompress(record.subarray(CHUNK_HEAD_BYTES), Number(uncompressedSize));
  } catch {
    throw new UnreadableRecording(recordingFileMessages.mcapBadCompression());
  }
  if (crc32(records) !== uncompressedCrc) throw new UnreadableRecording(recordingFileMessages.mcapBadChecksum());
  return records;
};

/** The `RecordedFrame` messages among a chunk's records, not copied. */
export function framesIn(records: Uint8Array): Message[] {
  const frames = messagesIn(records, CHANNELS.frames.id);
  if (frames.length === 0) throw new UnreadableRecording(recordingFileMessages.mcapChunkEmpty());
  return frames;
}

/** One channel's messages among a chunk's records, not copied. */
export function messagesIn(records: Uint8Array, channelId: ChannelId): Message[] {
  const bytes = bufferOf(records);
  const messages: Message[] = [];
  for (let at = 0; at < bytes.length; ) {
    const end = at + RECORD_HEAD_BYTES + Number(bytes.readBigUInt64LE(at + 1));
    if (bytes[at] === Opcode.MESSAGE && bytes.readUInt16LE(at + RECORD_HEAD_BYTES) === channelId) {
      messages.push({ logTime: bytes.readBigUInt64LE(at + 15), data: records.subarray(at + MESSAGE_HEAD_BYTES, end) });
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
