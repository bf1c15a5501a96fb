// A recording's index on its way to a station, and back.
import type { AttachmentIndex, ChunkIndex } from "@mcap/core";
import type { FlightOutline } from "#contract/api/outline-schemas.ts";
import { formatIdRanges, parseIdRanges } from "#core/drones/id-ranges.ts";
import { BLOCK_NAMES } from "../blocks.ts";
import { COMPRESSION, type RecordingIndex } from "../format.ts";

export type IndexOutline = Pick<
  FlightOutline,
  "droneIds" | "hasAttitudes" | "hasSampleTimes" | "chunks" | "attachments"
>;

/** These are only ever appended, so a count tells which of them a station has. */
function isForStations({ name }: AttachmentIndex): boolean {
  return name === BLOCK_NAMES.key || name === BLOCK_NAMES.step || /^(plans|keys)\//.test(name);
}

/** Without the chunks and attachments that are `known`. */
export function outlineOfIndex(index: RecordingIndex, known: { chunks: number; attachments: number }): IndexOutline {
  const { ids, hasAttitudes, hasSampleTimes } = index.contents;
  const placeOf = (offset: bigint, length: bigint, logTime: bigint) => ({
    offset: Number(offset),
    length: Number(length),
    startUs: Number(logTime / 1000n),
  });
  return {
    ...{ droneIds: formatIdRanges(ids), hasAttitudes, hasSampleTimes },
    chunks: index.chunks.slice(known.chunks).map((chunk) => ({
      ...placeOf(chunk.chunkStartOffset, chunk.chunkLength, chunk.messageStartTime),
      endUs: Number(chunk.messageEndTime / 1000n),
      channels: [...chunk.messageIndexOffsets.keys()],
    })),
    attachments: index.attachments
      .filter(isForStations)
      .slice(known.attachments)
      .map(({ name, offset, length, logTime }) => ({ name, ...placeOf(offset, length, logTime) })),
  };
}

/** Adds an outline to what was known `before`. What a `FlightReader` does not use is blank. */
export function indexOfOutline(outline: IndexOutline, before?: RecordingIndex): RecordingIndex {
  const { droneIds, hasAttitudes, hasSampleTimes } = outline;
  const ids = droneIds === "" ? new Uint16Array() : parseIdRanges(droneIds);
  const chunks = outline.chunks.map(
    ({ offset, length, startUs, endUs, channels }): ChunkIndex => ({
      ...{ chunkStartOffset: BigInt(offset), chunkLength: BigInt(length) },
      ...{ messageStartTime: BigInt(startUs) * 1000n, messageEndTime: BigInt(endUs) * 1000n },
      messageIndexOffsets: new Map(channels.map((channel) => [channel, 0n])),
      ...{ compression: COMPRESSION, messageIndexLength: 0n, compressedSize: 0n, uncompressedSize: 0n },
    }),
  );
  const attachments = outline.attachments.map(
    ({ name, offset, length, startUs }): AttachmentIndex => ({
      ...{ name, offset: BigInt(offset), length: BigInt(length), logTime: BigInt(startUs) * 1000n },
      ...{ mediaType: "", createTime: 0n, dataSize: 0n },
    }),
  );
  return {
    contents: { ids, hasAttitudes, hasSampleTimes, name: "", createdAtMs: 0, warnings: [], omissions: [] },
    chunks: [...(before?.chunks ?? []), ...chunks],
    attachments: [...(before?.attachments ?? []), ...attachments],
  };
}
