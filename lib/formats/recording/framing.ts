// The bytes before a file's first chunk and after its last. `McapWriter` can neither flush nor resume a torn file.
import { crc32 } from "node:zlib";
import { McapRecordBuilder, type MetadataIndex, Opcode, type Schema, type SummaryOffset } from "@mcap/core";
import { CONTENTS_NAME, metadataOf } from "./contents.ts";
import { embeddedSchemaOf } from "./embedded-schema.ts";
import { type Body, CHANNELS, type Contents, RECORD_HEAD_BYTES } from "./format.ts";

const channels = Object.values(CHANNELS);

export function beginningOf(contents: Contents): { bytes: Uint8Array; body: Body } {
  const records = new McapRecordBuilder();
  records.writeMagic();
  records.writeHeader({ profile: "", library: "swarmstage" });
  const schemas = channels.map(({ id, schema }) => {
    return { id, name: schema.typeName, encoding: "protobuf", data: embeddedSchemaOf(schema) };
  });
  writeSchemas(records, schemas);
  writeChannels(records);
  const metadata = writeContents(records, contents, 0);
  const body = emptyBody(contents, schemas, metadata);
  return { bytes: records.buffer, body };
}

/** Of a file that ends with its first metadata record. */
export function emptyBody(contents: Contents, schemas: Schema[], metadata: MetadataIndex): Body {
  const sizeBytes = Number(metadata.offset + metadata.length);
  return { contents, chunks: [], attachments: [], schemas, metadata: [metadata], messageCounts: new Map(), sizeBytes };
}

/** `records` will lie at `fileOffset`. */
export function writeContents(records: McapRecordBuilder, contents: Contents, fileOffset: number): MetadataIndex {
  const offset = BigInt(fileOffset + records.length);
  return { name: CONTENTS_NAME, offset, length: records.writeMetadata(metadataOf(contents)) };
}

/** What makes a body a valid, indexed MCAP file: its final description, the summary and the footer. */
export function endingOf(body: Body): Uint8Array {
  const { contents, chunks, attachments, schemas, metadata, messageCounts, sizeBytes } = body;
  const records = new McapRecordBuilder();
  const offset = (): bigint => BigInt(sizeBytes + records.length);
  const allMetadata = [...metadata, writeContents(records, contents, sizeBytes)];
  // 0 stands for none: each chunk has a checksum of its own.
  records.writeDataEnd({ dataSectionCrc: 0 });

  const summaryStart = offset();
  const groups: SummaryOffset[] = [];
  const group = (groupOpcode: Opcode, write: () => void): void => {
    const groupStart = offset();
    write();
    if (offset() > groupStart) groups.push({ groupOpcode, groupStart, groupLength: offset() - groupStart });
  };
  group(Opcode.SCHEMA, () => writeSchemas(records, schemas));
  group(Opcode.CHANNEL, () => writeChannels(records));
  group(Opcode.STATISTICS, () => {
    records.writeStatistics({
      messageCount: [...messageCounts.values()].reduce((sum, count) => sum + count, 0n),
      schemaCount: channels.length,
      channelCount: channels.length,
      attachmentCount: attachments.length,
      metadataCount: allMetadata.length,
      chunkCount: chunks.length,
      messageStartTime: chunks.at(0)?.messageStartTime ?? 0n,
      messageEndTime: chunks.at(-1)?.messageEndTime ?? 0n,
      channelMessageCounts: messageCounts,
    });
  });
  group(Opcode.METADATA_INDEX, () => {
    for (const index of allMetadata) records.writeMetadataIndex(index);
  });
  group(Opcode.ATTACHMENT_INDEX, () => {
    for (const index of attachments) records.writeAttachmentIndex(index);
  });
  group(Opcode.CHUNK_INDEX, () => {
    for (const index of chunks) records.writeChunkIndex(index);
  });
  const summaryOffsetStart = offset();
  for (const summaryOffset of groups) records.writeSummaryOffset(summaryOffset);

  // The checksum covers the footer too, up to its own field.
  const crcAt = records.length + RECORD_HEAD_BYTES + 16;
  records.writeFooter({ summaryStart, summaryOffsetStart, summaryCrc: 0 });
  records.writeMagic();
  const bytes = Buffer.from(records.buffer);
  bytes.writeUInt32LE(crc32(bytes.subarray(Number(summaryStart) - sizeBytes, crcAt)), crcAt);
  return bytes;
}

function writeSchemas(records: McapRecordBuilder, schemas: Schema[]): void {
  for (const schema of schemas) records.writeSchema(schema);
}

function writeChannels(records: McapRecordBuilder): void {
  for (const { id, topic } of channels) {
    records.writeChannel({ id, schemaId: id, topic, messageEncoding: "protobuf", metadata: new Map() });
  }
}
