import { type Remote, wrap } from "comlink";
import type { Outcome, ReviewCalls } from "./review-worker.ts";

interface Running {
  worker: Worker;
  calls: Remote<ReviewCalls>;
  /** Fails the calls that wait for it. */
  waiting: Set<(outcome: { failure: null }) => void>;
}

/** The page's end of a review's worker. One that could not be fetched, or has thrown, is replaced at the next call. */
export class ReviewConnection {
  readonly #gatewayUrl: string;
  readonly #id: string;
  #running: Running | undefined;
  #isClosed = false;

  constructor(gatewayUrl: string, id: string) {
    this.#gatewayUrl = gatewayUrl;
    this.#id = id;
  }

  /** It never rejects. */
  call<Value>(work: (calls: Remote<ReviewCalls>) => Promise<Outcome<Value>>): Promise<Outcome<Value>> {
    if (this.#isClosed) return Promise.resolve({ failure: null });
    this.#running ??= this.#start();
    const { calls, waiting } = this.#running;
    return new Promise((settle) => {
      waiting.add(settle);
      void work(calls)
        .then(settle, () => settle({ failure: null }))
        .then(() => waiting.delete(settle));
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#stop();
  }

  #start(): Running {
    const worker = new Worker(new URL("./review-worker.ts", import.meta.url), { type: "module", name: "review" });
    worker.onerror = () => this.#stop();
    const calls = wrap<ReviewCalls>(worker);
    void calls.open(this.#gatewayUrl, this.#id);
    return { worker, calls, waiting: new Set() };
  }

  #stop(): void {
    this.#running?.worker.terminate();
    for (const settle of this.#running?.waiting ?? []) settle({ failure: null });
    this.#running = undefined;
  }
}
