import type { AttachmentIndex, ChunkIndex } from "@mcap/core";
import { unpackBlock } from "../blocks.ts";
import { type Unpacking, unpackRecords } from "../chunk.ts";
import type { RecordingIndex } from "../format.ts";

/** A recording's bytes, wherever they are: on disk, or at the other end of a request. */
export interface FlightSource extends Unpacking {
  /** It may be replaced by a longer one of the same recording, as that grows. */
  index: RecordingIndex;
  /** All that one moment needs is asked for in the same turn, so that a remote source can make one request of it. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

export async function recordsOf(source: FlightSource, chunk: ChunkIndex): Promise<Uint8Array> {
  return unpackRecords(await source.read(Number(chunk.chunkStartOffset), Number(chunk.chunkLength)), source);
}

export async function contentOf(source: FlightSource, block: AttachmentIndex): Promise<Uint8Array> {
  return unpackBlock(await source.read(Number(block.offset), Number(block.length)), block, source);
}
