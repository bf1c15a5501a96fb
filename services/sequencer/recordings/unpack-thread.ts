import { transfer } from "comlink";
import { unpackChunk } from "#formats/recording/chunk.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

export const unpackCalls = exposeCalls({
  async unpack(record: Uint8Array): Promise<Uint8Array> {
    const unpacked = await unpackChunk(record);
    // A small result is a slice of Node's shared buffer pool, which cannot be transferred.
    const records = unpacked.length === unpacked.buffer.byteLength ? unpacked : new Uint8Array(unpacked);
    return transfer(records, [records.buffer as ArrayBuffer]);
  },
});
