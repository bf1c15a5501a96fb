import { libraryMessages } from "#contract/messages/library.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Player } from "#model/swarm/player.ts";
import type { ShowSummary } from "#proto";
import { excerptOf } from "./refusals.ts";
import type { ShowStore } from "./show-store.ts";

/** The shows of every kind, as one collection. */
export class Library {
  readonly #stores: ShowStore[];

  constructor(stores: ShowStore[]) {
    this.#stores = stores;
  }

  /** The newest first. */
  list(): ShowSummary[] {
    return this.#stores.flatMap((store) => store.list()).sort((a, b) => b.createdAtMs - a.createdAtMs);
  }

  has(id: string): boolean {
    return this.#stores.some((store) => store.summary(id));
  }

  /** Throws a 404 if there is no such show. */
  find(id: string): { store: ShowStore; summary: ShowSummary } {
    for (const store of this.#stores) {
      const summary = store.summary(id);
      if (summary) return { store, summary };
    }
    throw new RequestFailure(404, libraryMessages.noSuchShow({ id: excerptOf(id) }));
  }

  openPlayer(id: string): Promise<Player> {
    return this.find(id).store.openPlayer(id);
  }

  onChange(listener: (id: string, playsDifferently: boolean) => void): void {
    for (const store of this.#stores) store.onChange(listener);
  }

  async close(): Promise<void> {
    await Promise.all(this.#stores.map((store) => store.close()));
  }
}
