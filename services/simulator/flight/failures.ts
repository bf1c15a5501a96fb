import { randomUUID } from "node:crypto";
import type { FailureOrder } from "#contract/api/simulator-schemas.ts";
import { simulatorMessages } from "#contract/messages/simulator.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

export type ListedFailure = FailureOrder & { id: string };

const MOST_FAILURES = 200;

/** The requested failures. One with a show time recurs on every run of the show; any other lasts until a seek. */
export class Failures {
  #listed: ListedFailure[] = [];

  get listed(): readonly ListedFailure[] {
    return this.#listed;
  }

  add(order: FailureOrder): ListedFailure {
    if (this.#listed.length >= MOST_FAILURES) {
      throw new RequestFailure(409, simulatorMessages.tooManyFailures({ most: MOST_FAILURES }));
    }
    const failure = { ...order, id: randomUUID() };
    this.#listed.push(failure);
    return failure;
  }

  delete(id: string): void {
    const kept = this.#listed.filter((failure) => failure.id !== id);
    if (kept.length === this.#listed.length) {
      throw new RequestFailure(404, simulatorMessages.noSuchFailure());
    }
    this.#listed = kept;
  }

  forgetUntimed(): void {
    this.#listed = this.#listed.filter(({ timeS }) => timeS !== undefined);
  }
}
