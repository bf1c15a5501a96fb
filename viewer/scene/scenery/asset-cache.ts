interface Entry<Item> {
  item?: Item;
  hasFailed?: boolean;
  settled: Promise<void>;
}

interface AssetLoader<Item> {
  load(assetId: string): Promise<Item>;
  free(item: Item): void;
  /** An item has arrived. */
  onLoaded(): void;
  /** With no error, it clears the asset's last one. */
  report(assetId: string, error?: unknown): void;
}

/** Loads each asset once, however often it is placed, and frees it when it is no longer wanted. */
export class AssetCache<Item> {
  readonly #entries = new Map<string, Entry<Item>>();
  readonly #loader: AssetLoader<Item>;

  constructor(loader: AssetLoader<Item>) {
    this.#loader = loader;
  }

  get(assetId: string | undefined): Item | undefined {
    return assetId === undefined ? undefined : this.#entries.get(assetId)?.item;
  }

  /** Those that failed are tried again. */
  keepOnly(assetIds: string[]): void {
    for (const [id, { item }] of this.#entries) {
      if (assetIds.includes(id)) continue;
      this.#entries.delete(id);
      this.#loader.report(id);
      if (item) this.#loader.free(item);
    }
    for (const id of assetIds) if (!this.#entries.has(id) || this.#entries.get(id)?.hasFailed) this.#load(id);
  }

  async settled(): Promise<void> {
    await Promise.all(Array.from(this.#entries.values(), ({ settled }) => settled));
  }

  #load(id: string): void {
    const loader = this.#loader;
    const isWanted = (): boolean => this.#entries.get(id) === entry;
    const entry: Entry<Item> = {
      settled: loader
        .load(id)
        .then((item) => {
          if (!isWanted()) return loader.free(item);
          entry.item = item;
          loader.report(id);
          loader.onLoaded();
        })
        .catch((error: unknown) => {
          entry.hasFailed = !entry.item;
          if (isWanted()) loader.report(id, error);
        }),
    };
    this.#entries.set(id, entry);
  }
}
