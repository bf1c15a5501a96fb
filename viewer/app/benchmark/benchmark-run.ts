import { signal } from "@preact/signals";
import { DURATIONS_S, type Machine, type Result, TRIALS } from "./results.ts";
import type { BenchmarkRunner } from "./runner.ts";
import { strings } from "./strings.ts";

function askedDurationS(): number | undefined {
  const durationS = Number(new URLSearchParams(location.search).get("seconds"));
  return durationS > 0 && durationS <= Math.max(...DURATIONS_S) ? durationS : undefined;
}

/** One run through all the trials, with its results. */
export class BenchmarkRun {
  /** The measuring time for each trial. A script may give its own: `?seconds=0.5`. */
  readonly durationS = signal(askedDurationS() ?? 5);
  readonly isRunning = signal(false);
  readonly machine = signal<Machine | undefined>();
  /** In the order of `TRIALS`; shorter if the run ended early. */
  readonly results = signal<Result[]>([]);
  /** Why it ended early, in the current language. */
  readonly trouble = signal<(() => string) | undefined>();
  readonly hasGraphics: boolean;
  readonly #runner: BenchmarkRunner;
  #running = new AbortController();

  constructor(runner: BenchmarkRunner) {
    this.#runner = runner;
    this.hasGraphics = runner.view.graphics.value !== "missing";
    // Each of these events would distort the figures.
    document.addEventListener("visibilitychange", () => this.stop(() => strings().wasHidden));
    addEventListener("resize", () => this.stop(() => strings().wasResized));
    runner.view.graphics.subscribe((state) => state === "lost" && this.stop(() => strings().lostGraphics));
  }

  async run(): Promise<void> {
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.isRunning.value = true;
    this.machine.value = this.trouble.value = undefined;
    this.results.value = [];
    try {
      this.machine.value = await this.#runner.describe(signal);
      for (const trial of TRIALS) {
        const result = await this.#runner.measure(trial, this.durationS.value, signal);
        this.results.value = [...this.results.value, result];
      }
    } catch (error) {
      if (!signal.aborted) {
        console.warn(error);
        this.trouble.value = () => strings().failed;
      }
    }
    this.isRunning.value = false;
  }

  stop(why?: () => string): void {
    if (!this.isRunning.peek()) return;
    this.trouble.value = why;
    this.#running.abort();
  }
}
