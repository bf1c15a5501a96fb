import type { Mutex } from "#core/time/mutex.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import type { ShowFolder } from "./show-folder.ts";

/** Enough for the show on stage, the one being edited and one more. */
const MOST_SHOWS = 3;

interface Entry {
  folder: ShowFolder;
  mutex: Mutex;
}

/** Keeps the keys of the shows that were used last in memory, and unloads the others. */
export class LoadedKeysCache {
  /** The least recently used first. */
  readonly #shows = new Set<Entry>();

  /** In the show's turn. */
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
    // In its turn: the sections of an edit under way must stay the very objects that it is compared with.
    void oldest.mutex.run(() => this.#shows.has(oldest) || oldest.folder.unload());
  }

  forget(entry: Entry): void {
    this.#shows.delete(entry);
  }
}
