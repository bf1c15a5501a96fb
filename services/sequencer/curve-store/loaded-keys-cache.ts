import type { Mutex } from "#core/time/mutex.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import type { ShowFolder } from "./show-folder.ts";

/** Enough for the show on stage, the one being edited and one more. */
const MOST_SHOWS = 3;

interface Entry {
  folder: ShowFolder;
  mutex: Mutex;
}

/** An LRU cache of the shows whose keys are in memory. */
export class LoadedKeysCache {
  /** The least recently used first. */
  readonly #shows = new Set<Entry>();

  /** The caller must hold the show's lock. */
  async load(entry: Entry): Promise<CurveShow> {
    const show = await entry.folder.load();
    this.touch(entry);
    return show;
  }

  touch(entry: Entry): void {
    this.#shows.delete(entry);
    this.#shows.add(entry);
    if (this.#shows.size <= MOST_SHOWS) return;
    const [oldest] = this.#shows;
    this.#shows.delete(oldest);
    // Under its lock: an edit in progress compares sections by identity.
    void oldest.mutex.run(() => this.#shows.has(oldest) || oldest.folder.unload());
  }

  forget(entry: Entry): void {
    this.#shows.delete(entry);
  }
}
