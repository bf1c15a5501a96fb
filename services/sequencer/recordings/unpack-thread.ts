// Decompresses and checks chunks, in the order in which they come.

import { parentPort } from "node:worker_threads";
import { messageOf } from "#core/errors/caught.ts";
import { Mutex } from "#core/time/mutex.ts";
import { unpackChunk } from "#formats/recording/chunk.ts";

export type Unpacked = { records: Uint8Array } | { reason: string };

const mutex = new Mutex();

async function unpack(record: Uint8Array): Promise<void> {
  try {
    const unpacked = await unpackChunk(record);
    // A small result lies in Node's shared pool, which cannot be handed over.
    const records = unpacked.length === unpacked.buffer.byteLength ? unpacked : new Uint8Array(unpacked);
    parentPort?.postMessage({ records } satisfies Unpacked, [records.buffer as ArrayBuffer]);
  } catch (error) {
    parentPort?.postMessage({ reason: messageOf(error) } satisfies Unpacked);
  }
}

parentPort?.on("message", (record: Uint8Array) => void mutex.run(() => unpack(record)));
