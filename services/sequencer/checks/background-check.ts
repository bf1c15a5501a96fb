import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { ReadinessShow } from "#contract/api/readiness-schemas.ts";
import { nowMs } from "#core/time/clock.ts";

/** What stopped a check, such as terrain that could not be fetched, may be over by then. */
const RETRY_MS = 10_000;

interface Run {
  key: string;
  verdict: ReadinessShow["verdict"];
  retryAtMs: number;
  cancel: AbortController;
}

type Check = (signal: AbortSignal) => Promise<Pick<ReadinessShow, "verdict"> & Pick<CheckResult, "unchecked">>;

/** Keeps the verdict of one check that nobody waits for. */
export class BackgroundCheck {
  readonly #onError: (error: unknown) => void;
  #run: Run | undefined;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  /** `key` stands for all that the verdict depends on. A new one cancels the last check, and starts `check`. */
  verdictFor(key: string, check: Check): ReadinessShow["verdict"] {
    const last = this.#run?.key === key ? this.#run : undefined;
    if (last && nowMs() < last.retryAtMs) return last.verdict;
    this.cancel();
    const verdict = last?.verdict ?? "checking";
    this.#run = { key, verdict, retryAtMs: Number.POSITIVE_INFINITY, cancel: new AbortController() };
    void this.#complete(this.#run, check);
    return verdict;
  }

  cancel(): void {
    this.#run?.cancel.abort();
    this.#run = undefined;
  }

  async #complete(run: Run, check: Check): Promise<void> {
    try {
      const { verdict, unchecked } = await check(run.cancel.signal);
      run.verdict = verdict;
      if (unchecked.some(({ code }) => code === "terrainUnavailable")) run.retryAtMs = nowMs() + RETRY_MS;
    } catch (error) {
      if (run.cancel.signal.aborted) return;
      run.verdict = "unchecked";
      run.retryAtMs = nowMs() + RETRY_MS;
      this.#onError(error);
    }
  }
}
