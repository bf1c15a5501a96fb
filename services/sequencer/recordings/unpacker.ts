import { Worker } from "node:worker_threads";
import type { Unpack } from "#formats/recording/chunk.ts";
import type { Unpacked } from "./unpack-thread.ts";

/** Unpacks chunks in a thread of its own: a second of 65,536 drones takes longer than a frame lasts. */
export class Unpacker {
  readonly #waiting: Array<(answer: Unpacked) => void> = [];
  #thread: Worker | undefined;

  readonly unpack: Unpack = (record) =>
    new Promise((resolve, reject) => {
      this.#waiting.push((answer) => ("records" in answer ? resolve(answer.records) : reject(Error(answer.reason))));
      this.prepare().postMessage(record, [record.buffer as ArrayBuffer]);
    });

  /** Starts the thread if it is not running. Called early, it spares the first seek that wait. */
  prepare(): Worker {
    this.#thread ??= this.#start();
    return this.#thread;
  }

  async close(): Promise<void> {
    await this.#thread?.terminate();
  }

  #start(): Worker {
    let reason = "the sequencer is stopping";
    return new Worker(new URL("./unpack-thread.js", import.meta.url))
      .on("message", (answer: Unpacked) => this.#waiting.shift()?.(answer))
      .on("error", (error: Error) => {
        reason = error.message;
      })
      .on("exit", () => {
        this.#thread = undefined;
        for (const tell of this.#waiting.splice(0)) tell({ reason });
      });
  }
}
