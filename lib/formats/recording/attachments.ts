// The MCAP attachments in which a recording keeps its setup and settings. docs/reference/storage.md lists them.

import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { type AttachmentIndex, McapRecordBuilder, McapStreamReader, type TypedMcapRecord } from "@mcap/core";
import type { z } from "zod";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { type Body, RECORD_HEAD_BYTES, UnreadableRecording } from "./format.ts";
import { readAt, type WritableFile, writeAt } from "./recording-file.ts";

const LARGEST_UNPACKED_BYTES = 2 ** 30;
/** From an attachment record's opcode to the length of its name. */
const NAME_AT = RECORD_HEAD_BYTES + 16;
const CRC_BYTES = 4;
/** An upper bound on the header of any attachment that we write. */
export const ATTACHMENT_HEAD_BYTES = 256;

export interface Attachment {
  name: string;
  mediaType: string;
  data: Uint8Array;
  /** The end of the last chunk, if unset. */
  logTime?: bigint;
}

export function jsonAttachment(name: string, value: unknown): Attachment {
  return { name, mediaType: "application/json", data: Buffer.from(JSON.stringify(value)) };
}

/** Gzipped and content-addressed, so that a file stores equal bytes once. */
export async function packedAttachment(folder: string, bytes: Uint8Array): Promise<Attachment> {
  const data = await promisify(gzip)(bytes, { level: 1 });
  return { name: `${folder}/${hashOf(bytes)}.gz`, mediaType: "application/gzip", data };
}

export function hashOf(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

/** Writes an attachment at the end of a file's body, and adds it to `body`. */
export async function appendAttachment(
  file: Pick<WritableFile, "write">,
  body: Body,
  attachment: Attachment,
): Promise<void> {
  const records = new McapRecordBuilder();
  const { name, mediaType, data, logTime = body.chunks.at(-1)?.messageEndTime ?? 0n } = attachment;
  const label = { name, mediaType, logTime, createTime: 0n };
  const length = records.writeAttachment({ ...label, data });
  await writeAt(file, records.buffer, body.sizeBytes);
  body.attachments.push({ ...label, offset: BigInt(body.sizeBytes), length, dataSize: BigInt(data.length) });
  body.sizeBytes += records.length;
}

/** Appends a content-addressed attachment, unless the file has it already. Resolves to its name. */
export async function appendOnce(file: WritableFile, body: Body, attachment: Attachment): Promise<string> {
  if (!body.attachments.some(({ name }) => name === attachment.name)) await appendAttachment(file, body, attachment);
  return attachment.name;
}

/** From the head of a record that lies at `at`. Unset if the head is torn. */
export function attachmentIndexOf(head: Buffer, at: number, length: number): AttachmentIndex | undefined {
  let end = NAME_AT;
  const text = (): string => {
    const start = end + 4;
    end = start > head.length ? Number.POSITIVE_INFINITY : start + head.readUInt32LE(end);
    return end > head.length ? "" : head.toString("utf8", start, end);
  };
  const [name, mediaType] = [text(), text()];
  if (end + 8 > head.length) return undefined;
  const dataSize = head.readBigUInt64LE(end);
  // The record's length and the data's must agree, which tells damage from a truncated record.
  if (BigInt(end + 8 + CRC_BYTES) + dataSize !== BigInt(length)) {
    throw new UnreadableRecording(recordingFileMessages.mcapDamagedAt({ at }));
  }
  const [logTime, createTime] = [0, 8].map((after) => head.readBigUInt64LE(RECORD_HEAD_BYTES + after));
  return { name, mediaType, logTime, createTime, dataSize, offset: BigInt(at), length: BigInt(length) };
}

export function parseRecord(record: Uint8Array): TypedMcapRecord | undefined {
  const reader = new McapStreamReader({ noMagicPrefix: true });
  reader.append(record);
  return reader.nextRecord();
}

/** Reads the attachments of an open file, and checks their checksums. */
export class AttachmentReader {
  readonly #file: FileHandle;
  readonly #indexes: readonly AttachmentIndex[];

  constructor(file: FileHandle, indexes: readonly AttachmentIndex[]) {
    this.#file = file;
    this.#indexes = indexes;
  }

  async at({ name, offset, length }: AttachmentIndex): Promise<Attachment> {
    const record = parseRecord(await readAt(this.#file, Number(offset), Number(length)));
    if (record?.type === "Attachment" && record.name === name) return record;
    throw new UnreadableRecording(recordingFileMessages.mcapAttachmentMisplaced({ name }));
  }

  /** Parses the last attachment of this name. */
  async json<Value>(name: string, schema: z.ZodType<Value>): Promise<Value> {
    return parsed(await this.#last(name), schema);
  }

  /** Concatenates the lists in all attachments of this name, in file order. */
  async joined<Item>(name: string, schema: z.ZodType<Item[]>): Promise<Item[]> {
    const lists: Item[][] = [];
    for (const index of this.#indexes) if (index.name === name) lists.push(parsed(await this.at(index), schema));
    return lists.flat();
  }

  /** The gunzipped bytes, in a buffer of their own. */
  async unpacked(name: string): Promise<ArrayBuffer> {
    const { data } = await this.#last(name);
    return new Uint8Array(await promisify(gunzip)(data, { maxOutputLength: LARGEST_UNPACKED_BYTES })).buffer;
  }

  #last(name: string): Promise<Attachment> {
    const index = this.#indexes.findLast((one) => one.name === name);
    if (!index) throw new UnreadableRecording(recordingFileMessages.mcapAttachmentMissing({ name }));
    return this.at(index);
  }
}

function parsed<Value>({ name, data }: Attachment, schema: z.ZodType<Value>): Value {
  const value = schema.safeParse(JSON.parse(new TextDecoder().decode(data)));
  if (value.success) return value.data;
  throw new UnreadableRecording(recordingFileMessages.mcapAttachmentMalformed({ name }));
}
