import { transfer } from "comlink";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { unpackChunk } from "#formats/recording/compression.ts";
import { unreadableReason } from "#formats/recording/format.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

export const unpackCalls = exposeCalls({
  async unpack(record: Uint8Array): Promise<Uint8Array> {
    const unpacked = await unpackChunk(record).catch((error: unknown) => {
      // Only a RequestFailure keeps its coded reason on the way out of a thread.
      throw new RequestFailure(409, unreadableReason(error));
    });
    // A small result is a slice of Node's shared buffer pool, which cannot be transferred.
    const records = unpacked.length === unpacked.buffer.byteLength ? unpacked : new Uint8Array(unpacked);
    return transfer(records, [records.buffer as ArrayBuffer]);
  },
});
