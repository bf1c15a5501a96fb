import { createHash } from "node:crypto";

const MOST_RESULTS = 16;

/** The key of a result, from all that it depends on. */
export function keyOf(...inputs: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
}

/** The latest results of long work. */
export class KeptResults<Result> {
  /** The oldest first. */
  readonly #results = new Map<string, Result>();

  get(key: string): Result | undefined {
    return this.#results.get(key);
  }

  keep(key: string, result: Result): void {
    const [oldest] = this.#results.set(key, result).keys();
    if (this.#results.size > MOST_RESULTS) this.#results.delete(oldest);
  }
}
