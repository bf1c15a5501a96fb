import type { ShowExtras } from "#contract/api/import-schemas.ts";
import type { ShowChange } from "#contract/api/show-schemas.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { ShowSettings } from "#model/shows/show-settings.ts";
import type { Player } from "#model/swarm/player.ts";
import type { Cue, ShowSummary } from "#proto";
import type { Deadline } from "#runtime/bus/deadline.ts";
import { excerptOf } from "./refusals.ts";

export interface SummaryChange extends Pick<ShowChange, "firstId" | "placement" | "audioOffsetS"> {
  name?: string | undefined;
  /** Checked, and sorted by time. */
  cues?: Cue[] | undefined;
}

export interface ExportOptions {
  rateHz?: number | undefined;
  /** The show's settings. Their limits override those of its file. */
  own: Pick<ShowExtras, "limits" | "fences" | "slots" | "dropZone" | "permit">;
  /** Besides those that the show has stored. */
  omissions?: ShowExtras["omissions"];
}

export interface ShowExport {
  contentType: string;
  /** Without the dot. */
  extension: string;
  body: AsyncIterable<Uint8Array>;
}

/** Stores the shows of one kind. Methods that take an id are called only with one that `summary` knows. */
export interface ShowStore {
  list(): ShowSummary[];
  summary(id: string): ShowSummary | undefined;
  /** Durable when it resolves. */
  update(id: string, change: SummaryChange, ifRevision: number | undefined, deadline: Deadline): Promise<ShowSummary>;
  settingsOf(id: string): Promise<ShowSettings>;
  /** `change` returns the parts to replace, or throws. Resolves to all the settings, once they are durable. */
  changeSettings(id: string, change: (settings: ShowSettings) => ShowSettings): Promise<ShowSettings>;
  remove(id: string, ifRevision: number | undefined): Promise<void>;
  /** Must not block the event loop, which may be playing another show. It may leave out all but `wantedIds`. */
  openPlayer(id: string, wantedIds?: Uint16Array): Promise<Player>;
  /** Throws a 400 for an unsupported format. */
  export(id: string, format: string, signal: AbortSignal, options: ExportOptions): Promise<ShowExport>;
  /** Calls back after a show is added, removed or changed. `playsDifferently` means that open players are outdated. */
  onChange(listener: (id: string, playsDifferently: boolean) => void): void;
  /** Waits for writes in progress. */
  close(): Promise<void>;
}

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

  openPlayer(id: string, wantedIds?: Uint16Array): Promise<Player> {
    return this.find(id).store.openPlayer(id, wantedIds);
  }

  onChange(listener: (id: string, playsDifferently: boolean) => void): void {
    for (const store of this.#stores) store.onChange(listener);
  }

  async close(): Promise<void> {
    await Promise.all(this.#stores.map((store) => store.close()));
  }
}
