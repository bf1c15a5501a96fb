import type { FileHandle } from "node:fs/promises";
import { type AttachmentIndex, type ChunkIndex, MCAP_MAGIC, type MetadataIndex, Opcode, type Schema } from "@mcap/core";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { ATTACHMENT_HEAD_BYTES, attachmentIndexOf, parseRecord } from "./attachments.ts";
import { CHUNK_HEAD_BYTES, chunkHeadOf } from "./chunk.ts";
import { CONTENTS_NAME, contentsOf } from "./contents.ts";
import {
  type Body,
  CHANNELS,
  type ChannelId,
  type Contents,
  RECORD_HEAD_BYTES,
  UnreadableRecording,
} from "./format.ts";
import { emptyBody } from "./framing.ts";
import { readAt } from "./recording-file.ts";

/** Enough for a chunk's indexes and the head of the next, so that a second of recording costs one read. */
const WINDOW_BYTES = 4096;
const INDEX_HEAD_BYTES = RECORD_HEAD_BYTES + 6;
const INDEX_ENTRY_BYTES = 16;
/** No record but a chunk or an attachment comes near this. */
const LARGEST_RECORD_BYTES = 16 * 2 ** 20;
const BODY_OPCODES = [
  Opcode.HEADER,
  Opcode.SCHEMA,
  Opcode.CHANNEL,
  Opcode.METADATA,
  Opcode.ATTACHMENT,
  Opcode.CHUNK,
  Opcode.MESSAGE_INDEX,
];

/** What has been read since the last whole chunk. */
interface Pending {
  described?: { contents: Contents; index: MetadataIndex };
  attachments: AttachmentIndex[];
  chunk?: ChunkIndex;
  counts: Map<ChannelId, bigint>;
}

/**
 * Finds the whole chunks of a file without an ending, from the heads of its records alone. A truncated tail is skipped.
 * Anything else that is out of place throws, since cutting the file there would throw away what follows. Given what
 * an earlier call found, it adds to that.
 */
export async function scanBody(file: FileHandle, fileBytes: number, known?: Body): Promise<Body> {
  let body = known;
  let pending: Pending = { attachments: [], counts: new Map() };
  const schemas: Schema[] = [];
  for await (const { at, head, length } of recordsOf(file, known?.sizeBytes ?? MCAP_MAGIC.length, fileBytes)) {
    if (head[0] === Opcode.SCHEMA) {
      const schema = parseRecord(await readAt(file, at, length));
      if (schema?.type === "Schema") schemas.push(schema);
    } else if (head[0] === Opcode.METADATA) {
      const contents = describedBy(await readAt(file, at, length));
      const index = { name: CONTENTS_NAME, offset: BigInt(at), length: BigInt(length) };
      if (body) pending.described = { contents, index };
      else body = emptyBody(contents, schemas, index);
    } else if (head[0] === Opcode.ATTACHMENT) {
      const index = attachmentIndexOf(head, at, length);
      if (!index) throw new UnreadableRecording(recordingFileMessages.mcapDamagedAt({ at }));
      pending.attachments.push(index);
    } else if (head[0] === Opcode.CHUNK) {
      if (!body) break;
      const place = { chunkStartOffset: BigInt(at), chunkLength: BigInt(length) };
      pending.chunk = { ...chunkHeadOf(head), ...place, messageIndexOffsets: new Map(), messageIndexLength: 0n };
    } else if (head[0] === Opcode.MESSAGE_INDEX && body && pending.chunk) {
      const channelId = head.readUInt16LE(RECORD_HEAD_BYTES);
      pending.chunk.messageIndexOffsets.set(channelId, BigInt(at));
      pending.chunk.messageIndexLength += BigInt(length);
      pending.counts.set(channelId, BigInt(Math.floor((length - INDEX_HEAD_BYTES) / INDEX_ENTRY_BYTES)));
      if (channelId !== CHANNELS.frames.id) continue;
      accept(body, pending.chunk, pending);
      body.sizeBytes = at + length;
      pending = { attachments: [], counts: new Map() };
    }
  }
  if (!body) throw new UnreadableRecording(recordingFileMessages.mcapBadBeginning());
  return body;
}

function accept(body: Body, chunk: ChunkIndex, { described, attachments, counts }: Pending): void {
  body.attachments.push(...attachments);
  body.chunks.push(chunk);
  for (const [id, count] of counts) body.messageCounts.set(id, (body.messageCounts.get(id) ?? 0n) + count);
  if (!described) return;
  body.contents = described.contents;
  body.metadata.push(described.index);
}

async function* recordsOf(
  file: FileHandle,
  start: number,
  fileBytes: number,
): AsyncGenerator<{ at: number; head: Buffer; length: number }> {
  let window: { at: number; bytes: Buffer } = { at: 0, bytes: Buffer.alloc(0) };
  for (let at = start; at + RECORD_HEAD_BYTES <= fileBytes; ) {
    if (at + ATTACHMENT_HEAD_BYTES > window.at + window.bytes.length) {
      window = { at, bytes: await readAt(file, at, Math.min(WINDOW_BYTES, fileBytes - at)) };
    }
    const head = window.bytes.subarray(at - window.at);
    const length = RECORD_HEAD_BYTES + Number(head.readBigUInt64LE(1));
    if (head[0] === Opcode.DATA_END || (head[0] === 0 && (await isBlankFrom(file, at, fileBytes)))) return;
    const isChunk = head[0] === Opcode.CHUNK;
    const isAttachment = head[0] === Opcode.ATTACHMENT;
    if (!BODY_OPCODES.includes(head[0]) || (!isChunk && !isAttachment && length > LARGEST_RECORD_BYTES)) {
      throw new UnreadableRecording(recordingFileMessages.mcapDamagedAt({ at }));
    }
    // A chunk states its length twice, which tells a damaged length from a torn record.
    if (isChunk && head.length >= CHUNK_HEAD_BYTES) chunkHeadOf(head);
    if (isAttachment) attachmentIndexOf(head, at, length);
    if (at + length > fileBytes) return;
    yield { at, head, length };
    at += length;
  }
}

/** After a power cut, a file can end in zeros where its last write never landed. */
async function isBlankFrom(file: FileHandle, start: number, fileBytes: number): Promise<boolean> {
  const blank = Buffer.alloc(2 ** 20);
  for (let at = start; at < fileBytes; at += blank.length) {
    const bytes = await readAt(file, at, Math.min(blank.length, fileBytes - at));
    if (!bytes.equals(blank.subarray(0, bytes.length))) return false;
  }
  return true;
}

/** The contents in a metadata record. */
export function describedBy(record: Uint8Array, durationS?: number): Contents {
  const metadata = parseRecord(record);
  if (metadata?.type !== "Metadata" || metadata.name !== CONTENTS_NAME) {
    throw new UnreadableRecording(recordingFileMessages.mcapNotOurs());
  }
  return contentsOf(metadata, durationS);
}
