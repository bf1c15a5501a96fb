// Typed calls to a worker thread, on Comlink: both ends.
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import { type Endpoint, expose, transferHandlers, wrap } from "comlink";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { isOutOfMemory, threadMemoryMib } from "./memory-limit.ts";

type Calls = Record<string, (...args: never[]) => unknown>;
type Thrown = { error: unknown; properties: object; isRefusal: boolean };

/** For a thread that works through a whole flight. Dead typed arrays are freed only when this fills. */
export const LASTING_YOUNG_MIB = 6;

export interface ThreadOptions {
  /** Ends the thread. Calls then reject with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** What a 413 says if the thread runs out of memory. */
  tooLarge?: CodedMessage;
  /** Fed to the thread's standard input, as fast as it reads. */
  input?: AsyncIterable<Uint8Array>;
  /** Room for new objects. More than V8's 48 spares a thread that parses large texts most of its garbage collection. */
  youngGenerationMib?: number;
  /** Called if the thread ends other than by `stop` or the signal. */
  onCrash?: (error: unknown) => void;
}

// Comlink's own handler keeps only an error's message, name and stack. Callers need a refusal's status and a system error's code.
transferHandlers.set("throw", {
  canHandle: transferHandlers.get("throw")?.canHandle as (value: unknown) => value is { value: unknown },
  serialize({ value: error }: { value: unknown }): [Thrown, []] {
    const isRefusal = error instanceof RequestFailure;
    const entries = Object.entries(Object(error)).filter(([, value]) => isRefusal || Object(value) !== value);
    return [{ error, properties: Object.fromEntries(entries), isRefusal }, []];
  },
  deserialize({ error, properties, isRefusal }: Thrown): never {
    const { status, reason } = properties as RequestFailure;
    throw Object.assign(isRefusal ? new RequestFailure(status, reason) : Object(error), properties);
  },
});

function endpointOf(port: Worker | MessagePort): Endpoint {
  return {
    postMessage: (message, transfer) => port.postMessage(message, transfer),
    addEventListener: (type, listener) => port.on(type, (data) => listener({ data })),
    removeEventListener: (type) => port.removeAllListeners(type),
  };
}

/**
 * The thread's end. Calls start in the order in which they were made. Use Comlink's `transfer` to hand buffers over
 * in an argument or a result, and its `proxy` to pass a callback.
 *
 *     export const zipCalls = exposeCalls({ unzip: (bytes: Uint8Array) => … }); // zip-thread.ts
 *     const thread = new Thread<typeof zipCalls>(new URL("./zip-thread.js", import.meta.url)); // with `import type`
 *     await thread.call("unzip", transfer(bytes, [bytes.buffer]));
 */
export function exposeCalls<Api extends Calls>(api: Api): Api {
  if (!parentPort) throw new Error("This file runs only as a worker thread.");
  expose(api, endpointOf(parentPort));
  return api;
}

/** A worker thread with a memory limit, whose entry file calls `exposeCalls`. No call outlives it. */
export class Thread<Api extends Calls> {
  readonly #worker: Worker;
  readonly #remote: Record<keyof Api, (...args: unknown[]) => Promise<never>>;
  readonly #tooLarge: CodedMessage;
  readonly #ended = new AbortController();
  readonly #pending = new Set<(reason: unknown) => void>();

  constructor(entry: URL, options: ThreadOptions = {}) {
    const { signal, tooLarge = runtimeMessages.outOfMemory(), input, youngGenerationMib, onCrash } = options;
    signal?.throwIfAborted();
    this.#tooLarge = tooLarge;
    const ended = this.#ended.signal;
    const crash = (error: unknown): void => {
      if (ended.aborted) return;
      void this.stop(this.#explained(error));
      onCrash?.(ended.reason);
    };
    const resourceLimits = { maxOldGenerationSizeMb: threadMemoryMib(), maxYoungGenerationSizeMb: youngGenerationMib };
    this.#worker = new Worker(entry, { resourceLimits, stdin: input !== undefined })
      .on("error", crash)
      .on("exit", () => crash(new Error(`${entry.pathname} ended unexpectedly.`)));
    this.#remote = wrap(endpointOf(this.#worker)) as never;
    signal?.addEventListener("abort", () => void this.stop(signal.reason), { signal: ended });
    if (input && this.#worker.stdin) {
      pipeline(Readable.from(input, { objectMode: false }), this.#worker.stdin, { signal: ended }).catch(crash);
    }
  }

  call<Name extends keyof Api>(name: Name, ...args: Parameters<Api[Name]>): Promise<Awaited<ReturnType<Api[Name]>>> {
    return new Promise((resolve, reject) => {
      this.#ended.signal.throwIfAborted();
      this.#remote[name](...args)
        .then(resolve, (error) => reject(this.#explained(error)))
        .finally(() => this.#pending.delete(reject));
      this.#pending.add(reject);
    });
  }

  /** Makes one call, and ends the thread. It has ended by the time this settles. */
  callOnce<Name extends keyof Api>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    return this.call(name, ...args).finally(() => this.stop());
  }

  /** Ends the thread at once. Calls that are unanswered, and all later ones, reject with `reason`. */
  async stop(reason: unknown = new Error("The thread was stopped.")): Promise<void> {
    this.#ended.abort(reason);
    for (const reject of this.#pending) reject(this.#ended.signal.reason);
    this.#pending.clear();
    await this.#worker.terminate();
  }

  #explained(error: unknown): unknown {
    return isOutOfMemory(error) ? new RequestFailure(413, this.#tooLarge) : error;
  }
}
