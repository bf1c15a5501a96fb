import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Api } from "#client/index.ts";
import type { Readiness } from "#contract/api/readiness-schemas.ts";
import { nowMs } from "#core/time/clock.ts";

const POLL_EVERY_MS = 1000;
/** Each failed request logs an error in the browser's console, so retries are slower. */
const RETRY_AFTER_MS = 3000;
/** An answer holds for this long from when it was asked for. */
const FRESH_MS = 5000;

interface Source {
  stage: Pick<Api, "pollReadiness">;
  connected: ReadonlySignal<boolean>;
  visible: ReadonlySignal<boolean>;
  tick: ReadonlySignal<number>;
}

type Answer = { readiness: Readiness; askedAtMs: number } | { failure: unknown };

/** Follows readiness for as long as anything subscribes to it, since asking for it starts the compared show's check. */
export class ReadinessFeed {
  /** Undefined unless it was confirmed just now, so an old verdict is never shown. */
  readonly current: ReadonlySignal<Readiness | undefined>;
  /** Why the last poll failed, if it did. */
  readonly failure: ReadonlySignal<unknown>;
  readonly #source: Source;
  readonly #nowMs: () => number;
  readonly #answer = signal<Answer | undefined>(undefined, {
    watched: () => (this.#stopPolling = this.#source.tick.subscribe(() => void this.#pollIfDue())),
    unwatched: () => this.#stopPolling?.(),
  });
  #stopPolling: (() => void) | undefined;
  #dueAtMs = 0;
  /** Grows whenever what a poll under way will bring is outdated. */
  #generation = 0;

  constructor(source: Source, clock = nowMs) {
    this.#source = source;
    this.#nowMs = clock;
    this.current = computed(() => {
      void source.tick.value;
      const answer = this.#answer.value;
      return answer && "readiness" in answer && clock() - answer.askedAtMs < FRESH_MS ? answer.readiness : undefined;
    });
    this.failure = computed(() => {
      const answer = this.#answer.value;
      return answer && "failure" in answer ? answer.failure : undefined;
    });
    // A phone's clock may stand still while it sleeps, so age alone would not tell.
    effect(() => {
      if (!source.connected.value || !source.visible.value) this.#replace(undefined);
    });
  }

  /** Shows what a command answers at once: `feed.adopt(stage.resetReadiness())`. */
  async adopt(command: Promise<Readiness>): Promise<void> {
    const askedAtMs = this.#nowMs();
    const readiness = await command;
    if (this.#source.connected.peek() && this.#source.visible.peek()) this.#replace({ readiness, askedAtMs });
  }

  #replace(answer: Answer | undefined): void {
    this.#generation++;
    this.#dueAtMs = 0;
    this.#answer.value = answer;
  }

  async #pollIfDue(): Promise<void> {
    const askedAtMs = this.#nowMs();
    if (askedAtMs < this.#dueAtMs || !this.#source.connected.peek()) return;
    this.#dueAtMs = Infinity;
    const generation = this.#generation;
    const answer = await this.#ask(askedAtMs).catch((failure: unknown) => ({ failure }));
    if (generation !== this.#generation) return;
    this.#dueAtMs = askedAtMs + (answer && "failure" in answer ? RETRY_AFTER_MS : POLL_EVERY_MS);
    this.#answer.value = answer;
  }

  async #ask(askedAtMs: number): Promise<Answer | undefined> {
    const last = this.#answer.peek();
    const known = last && "readiness" in last ? last.readiness : undefined;
    const request = { query: { since: known?.tag }, signal: AbortSignal.timeout(FRESH_MS) };
    const readiness = (await this.#source.stage.pollReadiness(request)).readiness ?? known;
    return readiness && { readiness, askedAtMs };
  }
}
