// What every reader and writer of a recording agrees on. docs/reference/storage.md describes the bytes.

import type { AttachmentIndex, Channel, ChunkIndex, MetadataIndex, Schema } from "@mcap/core";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import type { Omission, StoredOmission } from "#contract/unchecked/omissions.ts";
import { messageOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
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

/** A recording's description, stored as an MCAP metadata record. */
export interface Contents {
  name: string;
  createdAtMs: number;
  /** When an imported log begins, if its clock gives a date. */
  flownAtMs?: number;
  /** Its time 0 in UTC, if that is known. */
  startedAtMs?: number;
  /** The flight recorder made it. */
  isAutomatic?: boolean;
  /** Every drone that is in any frame, ascending. */
  ids: Uint16Array;
  hasAttitudes: boolean;
  /** Without them, a drone that was not heard looks like one that hovers. */
  hasSampleTimes: boolean;
  warnings: CodedMessage[];
  /** Missing data that keeps a safety check from passing. */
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

/** A file's data section so far, with all that is needed to write its ending (the MCAP summary and footer). */
export interface Body extends RecordingIndex {
  chunks: ChunkIndex[];
  attachments: AttachmentIndex[];
  /** Those at the start of the file. The summary must repeat them, even if another version writes it. */
  schemas: Schema[];
  metadata: MetadataIndex[];
  messageCounts: Map<ChannelId, bigint>;
  sizeBytes: number;
}

/** The file is damaged, from a newer version, or not a recording. */
export class UnreadableRecording extends Error {
  override readonly name = "UnreadableRecording";
  readonly reason: CodedMessage;

  constructor(reason: CodedMessage, options?: ErrorOptions) {
    super(reason.detail, options);
    this.reason = reason;
  }
}

export function unreadableReason(error: unknown): CodedMessage {
  if (error instanceof UnreadableRecording || error instanceof RequestFailure) return error.reason;
  return recordingFileMessages.mcapReadFailed({ error: messageOf(error) });
}

/** The refusal for a stored recording that cannot be read, or cannot from `timeS` on. */
export function unreadable(path: string, error: unknown, timeS?: number): RequestFailure {
  const params = { path, reason: unreadableReason(error) };
  const refusal =
    timeS === undefined
      ? recordingFileMessages.mcapUnreadable(params)
      : recordingFileMessages.mcapUnreadableAt({ ...params, timeS: timeS.toFixed(1) });
  return Object.assign(new RequestFailure(409, refusal), { cause: error });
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
