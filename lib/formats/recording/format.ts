// What every reader and writer of a recording agrees on. docs/reference/storage.md describes the bytes.

import type { AttachmentIndex, Channel, ChunkIndex, MetadataIndex, Schema } from "@mcap/core";
import type { Omission, StoredOmission } from "#contract/unchecked/omissions.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RecordedFrameSchema, RosterSchema, StageStatusSchema } from "#proto";

/** The version of the file and its codec. It has nothing to do with the stream's. */
export const RECORDING_FORMAT = 2;
export const COMPRESSION = "zstd";
/** A chunk is closed once it spans this long, or holds this much. */
export const CHUNK_LIMITS = { spanMs: 1000, bytes: 32 * 2 ** 20 };
/** An opcode and a length. */
export const RECORD_HEAD_BYTES = 9;

export const CHANNELS = {
  frames: { id: 1, topic: "/swarm/frames", schema: RecordedFrameSchema },
  roster: { id: 2, topic: "/swarm/roster", schema: RosterSchema },
  status: { id: 3, topic: "/stage/status", schema: StageStatusSchema },
} as const;
export type ChannelId = Channel["id"];

/** What a recording says of itself. */
export interface Contents {
  name: string;
  createdAtMs: number;
  /** Every drone that is in any frame, ascending. */
  ids: Uint16Array;
  hasAttitudes: boolean;
  /** Without them, a drone that was not heard looks like one that hovers. */
  hasSampleTimes: boolean;
  warnings: CodedMessage[];
  /** What it lacks that bears on safety. */
  omissions: StoredOmission[];
}

export const CUT_SHORT: Omission = { code: "recordingCutShort", params: {} };

/** What a reader needs to play a file. */
export interface RecordingIndex {
  contents: Contents;
  /** By time. Each begins with a keyframe and ends with a frame. */
  chunks: readonly ChunkIndex[];
  /** In the file's order. */
  attachments: readonly AttachmentIndex[];
}

/** The whole chunks of a file that has no ending yet, and all that it takes to write one. */
export interface Body extends RecordingIndex {
  chunks: ChunkIndex[];
  attachments: AttachmentIndex[];
  /** As the file begins with them, which its ending must repeat even if another version writes it. */
  schemas: Schema[];
  metadata: MetadataIndex[];
  messageCounts: Map<ChannelId, bigint>;
  sizeBytes: number;
}

/** The file is damaged, from a newer version, or no recording. The message says which. */
export class UnreadableRecording extends Error {
  override readonly name = "UnreadableRecording";
}

/** The show time of a message. */
export function timeSOf({ chunks }: Pick<RecordingIndex, "chunks">, logTimeNs: bigint): number {
  return Number(logTimeNs - chunks[0].messageStartTime) / 1e9;
}

export function durationSOf(index: Pick<RecordingIndex, "chunks">): number {
  const last = index.chunks.at(-1);
  return last ? timeSOf(index, last.messageEndTime) : 0;
}

export const SITE_NAME = "site.json";
