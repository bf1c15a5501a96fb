import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Player } from "#model/swarm/player.ts";
import type { ShowSummary } from "#proto";
import type { Shelf } from "./shelf.ts";

/** The shows of every kind, as one collection. */
export class Library {
  readonly #shelves: Shelf[];

  constructor(shelves: Shelf[]) {
    this.#shelves = shelves;
  }

  /** The newest first. */
  list(): ShowSummary[] {
    return this.#shelves.flatMap((shelf) => shelf.list()).sort((a, b) => b.createdAtMs - a.createdAtMs);
  }

  has(id: string): boolean {
    return this.#shelves.some((shelf) => shelf.summary(id));
  }

  /** Throws a 404 if there is no such show. */
  find(id: string): { shelf: Shelf; summary: ShowSummary } {
    for (const shelf of this.#shelves) {
      const summary = shelf.summary(id);
      if (summary) return { shelf, summary };
    }
    throw new RequestFailure(404, `There is no show ${JSON.stringify(id.slice(0, 80))}. GET /shows lists them.`);
  }

  openPlayer(id: string): Promise<Player> {
    return this.find(id).shelf.openPlayer(id);
  }

  onChange(listener: (id: string, playsDifferently: boolean) => void): void {
    for (const shelf of this.#shelves) shelf.onChange(listener);
  }

  async close(): Promise<void> {
    await Promise.all(this.#shelves.map((shelf) => shelf.close()));
  }
}
