import { createHash } from "node:crypto";
import type { OnProgress } from "#runtime/threads/thread-task.ts";
import type { Jobs } from "./jobs.ts";
import { Semaphore } from "./semaphore.ts";

const MOST_RESULTS = 16;

/** Runs jobs of one kind, a few at a time, and caches the latest results. */
export class CachedJobs<Result> {
  readonly #jobs: Jobs;
  readonly #kind: string;
  readonly #semaphore: Semaphore;
  /** The oldest first. */
  readonly #results = new Map<string, Result>();

  constructor(jobs: Jobs, kind: string, concurrency: number) {
    this.#jobs = jobs;
    this.#kind = kind;
    this.#semaphore = new Semaphore(concurrency);
  }

  /** `inputs` is all that the result depends on, as JSON data. `name` labels the job's progress bar. */
  async run(
    { name, inputs, signal }: { name: string; inputs: unknown; signal: AbortSignal },
    work: (onProgress: OnProgress) => Promise<{ result: Result; isCacheable: boolean }>,
  ): Promise<Result> {
    const key = createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
    const compute = async (onProgress: OnProgress): Promise<Result> => {
      const { result, isCacheable } = await work(onProgress);
      if (isCacheable) this.#results.set(key, result);
      const [oldest] = this.#results.keys();
      if (this.#results.size > MOST_RESULTS) this.#results.delete(oldest);
      return result;
    };
    return (
      this.#results.get(key) ??
      this.#jobs.run(this.#kind, name, (report) =>
        this.#semaphore.take(signal, async () => this.#results.get(key) ?? compute(report)),
      )
    );
  }
}
