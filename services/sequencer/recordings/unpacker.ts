import { transfer } from "comlink";
import type { Unpack } from "#formats/recording/chunk.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { unpackCalls } from "./unpack-thread.ts";

const THREAD = new URL("./unpack-thread.js", import.meta.url);

/** Decompresses chunks in a thread: one second of 65,536 drones takes longer than a frame lasts. */
export class Unpacker {
  #thread: Thread<typeof unpackCalls> | undefined;

  readonly unpack: Unpack = (record) => this.prepare().call("unpack", transfer(record, [record.buffer as ArrayBuffer]));

  /** Starts the thread if it is not running. Call it early, so that the first seek does not wait for that. */
  prepare(): Thread<typeof unpackCalls> {
    this.#thread ??= new Thread(THREAD, { onCrash: () => (this.#thread = undefined) });
    return this.#thread;
  }

  async close(): Promise<void> {
    await this.#thread?.stop();
  }
}
