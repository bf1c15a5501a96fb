// Node's side of a recording's compression. A browser gives the readers an `Unpacking` of its own.
import { crc32 } from "node:zlib";
import zstd from "@foxglove/wasm-zstd";
import type { Chunk, McapChunkBuilder } from "@mcap/core";
import { type Unpack, type Unpacking, unpackRecords } from "./chunk.ts";
import { COMPRESSION } from "./format.ts";

/** Residuals are close to noise, in which the higher levels find little more. */
const ZSTD_LEVEL = 1;

export const NODE_UNPACKING: Unpacking = {
  crc32,
  async decompress(bytes, size) {
    await zstd.isLoaded;
    return zstd.decompress(bytes, size);
  },
};

export async function compress(bytes: Uint8Array): Promise<Uint8Array> {
  await zstd.isLoaded;
  return zstd.compress(bytes, ZSTD_LEVEL);
}

export async function packChunk({ buffer, messageStartTime, messageEndTime }: McapChunkBuilder): Promise<Chunk> {
  return {
    messageStartTime,
    messageEndTime,
    uncompressedSize: BigInt(buffer.length),
    uncompressedCrc: crc32(buffer),
    compression: COMPRESSION,
    records: await compress(buffer),
  };
}

export const unpackChunk: Unpack = (record) => unpackRecords(record, NODE_UNPACKING);
