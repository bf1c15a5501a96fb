import { randomUUID } from "node:crypto";
import { create } from "@bufbuild/protobuf";
import { type Job, JobSchema } from "#proto";

/** The long-running tasks that stations show with a progress bar. */
export class Jobs {
  readonly #running = new Set<Job>();
  onChange: () => void = () => {};

  list(): Job[] {
    return [...this.#running];
  }

  /** `work` reports its progress from 0 to 1. */
  async run<Result>(
    kind: string,
    name: string,
    work: (report: (progress: number) => void) => Promise<Result>,
  ): Promise<Result> {
    const job = create(JobSchema, { id: randomUUID(), kind, name });
    this.#running.add(job);
    this.onChange();
    try {
      return await work((progress) => {
        job.progress = progress;
        this.onChange();
      });
    } finally {
      this.#running.delete(job);
      this.onChange();
    }
  }
}
