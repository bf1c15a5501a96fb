import { setTimeout as delay } from "node:timers/promises";
import type { ServiceName } from "#contract/limits/service-defaults.ts";
import { problemOf } from "#contract/problems/board.ts";
import { nowMs } from "#core/time/clock.ts";
import { ClaimService, type Generation, type Problem } from "#proto";
import type { Bus } from "../bus/bus.ts";
import { type Generations, isHigher } from "../bus/generations.ts";
import type { FolderGeneration } from "./folder-generation.ts";
import { ANSWER_MS, askGeneration } from "./share-generations.ts";

/** The singleton services: each owns state that two instances would split. */
export const SOLE_SERVICES: readonly ServiceName[] = ["state", "sequencer", "safety", "control", "simulator"];

/** A first connection that takes longer than this has met an outage. */
const PROMPT_MS = 250;
/** The time that a holder is given to reconnect after an outage, or to notice that it is outdated. */
const RETURN_MS = 500;

const { findHolder } = ClaimService.method;

export interface Claimant {
  name: ServiceName;
  instance: string;
  folder: FolderGeneration;
  generations: Generations;
  /** May be called again, with a higher generation. */
  onGranted(generation: Generation): void;
  /** The service must fall silent before this returns. */
  onRefused(problem: Problem): void;
}

/**
 * Gives a service its generation where there is no lease. A newcomer asks for the holder, and serves if there is none,
 * until it learns of a higher generation. A refusal is final: taking over while the holder restarts would swap the
 * stage's settings, shows and tokens for those of another folder.
 */
export class PlainClaim {
  readonly #bus: Bus;
  readonly #me: Claimant;
  readonly #stopWatching: () => void;
  #stopAnswering: (() => void) | undefined;
  #generation: Generation | undefined;
  #isAsking = false;
  #isOver = false;

  /** The bus must be neither gated nor fenced. */
  constructor(bus: Bus, me: Claimant) {
    this.#bus = bus;
    this.#me = me;
    this.#stopWatching = me.generations.onRise((risen) => this.#hear(risen));
  }

  async make(): Promise<void> {
    this.#isAsking = true;
    while (this.#isAsking && !this.#isOver) {
      const beganMs = nowMs();
      if (!this.#bus.connected) await new Promise<void>((resolve) => this.#bus.onConnect(resolve));
      if (nowMs() - beganMs > PROMPT_MS) await delay(RETURN_MS);
      await this.#ask();
    }
  }

  /** Lets a successor in while this one is still tidying up. */
  withdraw(): void {
    this.#isOver = true;
    this.#stopAnswering?.();
    this.#stopWatching();
  }

  async #ask(): Promise<void> {
    const { name, instance, folder, generations } = this.#me;
    const asking = this.#bus.request(findHolder, {}, { instance: name, timeoutMs: ANSWER_MS }).catch(() => undefined);
    const [holder] = await Promise.all([asking, askGeneration(this.#bus, generations, name)]);
    if (holder?.generation && !generations.hear(holder.generation)) return delay(RETURN_MS);
    if (this.#isOver || !(holder || this.#bus.connected)) return;
    if (holder) return this.#generation ? this.#giveWay() : this.#refuse(holder.instance);
    const heard = generations.highest(name);
    if (folder.isSuperseded(heard)) return this.#giveWay();

    const generation = await folder.raise(heard);
    if (this.#isOver || generations.highest(name) !== heard) return;
    this.#isAsking = false;
    this.#generation = generation;
    this.#stopAnswering = this.#bus.respond(findHolder, () => ({ instance, generation }), { instance: name });
    this.#me.onGranted(generation);
  }

  #hear(risen: Generation): void {
    const own = this.#generation;
    if (!own || risen.service !== own.service || !isHigher(risen, own)) return;
    const isReplacement = risen.beganAtMs >= own.beganAtMs && risen.folder !== own.folder;
    if (isReplacement) this.#giveWay();
    else if (!this.#isAsking) {
      // A receiver that was away remembers one from before a restore. That wins only if it still serves.
      this.#stopAnswering?.();
      void this.make();
    }
  }

  #refuse(first: string): void {
    const { name, instance } = this.#me;
    const params = { service: name, second: instance, first };
    this.withdraw();
    this.#me.onRefused(problemOf(name === "state" ? "secondState" : "secondService", { count: 1, params }));
  }

  #giveWay(): void {
    const { name, instance, folder } = this.#me;
    const params = { service: name, instance, file: folder.path };
    this.withdraw();
    void folder.markSuperseded();
    this.#me.onRefused(problemOf("serviceSuperseded", { count: 1, params }));
  }
}
