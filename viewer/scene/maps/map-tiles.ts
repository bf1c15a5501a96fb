import type { VenueMap } from "#contract/api/map-schemas.ts";
import type { TileId } from "#core/geo/web-mercator.ts";

const MOST_KEPT = 320;
/** After this many failures in a row the source is taken to be down, and nothing is asked until `retry`. */
const MOST_FAILURES = 4;
const TIMEOUT_MS = 30_000;

/** One map's tiles, fetched and decoded. Where it has none, a coarser one stands in. */
export class MapTiles {
  readonly map: VenueMap;
  readonly #urlOf: (tile: TileId) => string;
  /** The least recently used first. Null where the map has no tile. */
  readonly #kept = new Map<string, ImageBitmap | null>();
  readonly #fetching = new Map<string, Promise<void>>();
  readonly #failed = new Set<string>();
  #failuresInARow = 0;

  constructor(map: VenueMap, urlOf: (tile: TileId) => string) {
    this.map = map;
    this.#urlOf = urlOf;
  }

  get trouble(): "failed" | "empty" | undefined {
    if (this.#failed.size > 0) return "failed";
    return this.#kept.size > 0 && ![...this.#kept.values()].some(Boolean) ? "empty" : undefined;
  }

  /** The tile's image, or that of the nearest coarser tile that is here. */
  imageFor(tile: TileId): { tile: TileId; image: ImageBitmap } | undefined {
    for (const candidate of this.#lineOf(tile)) {
      const key = keyOf(candidate);
      const image = this.#kept.get(key);
      if (!image) continue;
      this.#keep(key, image);
      return { tile: candidate, image };
    }
    return undefined;
  }

  /** It never rejects. Returns whether it had to fetch the image that it ends with. */
  async load(tile: TileId): Promise<boolean> {
    for (const candidate of this.#lineOf(tile)) {
      const key = keyOf(candidate);
      if (this.#kept.get(key)) return false;
      if (this.#kept.has(key) || this.#failed.has(key) || this.#failuresInARow >= MOST_FAILURES) continue;
      if (!this.#fetching.has(key)) this.#fetching.set(key, this.#fetch(key, candidate));
      await this.#fetching.get(key);
      if (this.#kept.get(key)) return true;
    }
    return false;
  }

  retry(): void {
    this.#failed.clear();
    this.#failuresInARow = 0;
  }

  dispose(): void {
    for (const image of this.#kept.values()) image?.close();
    this.#kept.clear();
  }

  /** The tile, and then each coarser one that holds it. */
  *#lineOf({ z, x, y }: TileId): Generator<TileId> {
    for (let up = 0; z - up >= this.map.minZoom; up++) yield { z: z - up, x: x >> up, y: y >> up };
  }

  async #fetch(key: string, tile: TileId): Promise<void> {
    try {
      const response = await fetch(this.#urlOf(wrapped(tile)), { signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
      this.#keep(key, response.status === 204 ? null : await createImageBitmap(await response.blob()));
      this.#failuresInARow = 0;
    } catch {
      this.#failed.add(key);
      this.#failuresInARow++;
    }
    this.#fetching.delete(key);
  }

  #keep(key: string, image: ImageBitmap | null): void {
    this.#kept.delete(key);
    this.#kept.set(key, image);
    if (this.#kept.size <= MOST_KEPT) return;
    const [[oldestKey, oldest]] = this.#kept;
    oldest?.close();
    this.#kept.delete(oldestKey);
  }
}

/** A sheet counts on across the 180th meridian. */
function wrapped({ z, x, y }: TileId): TileId {
  return { z, x: x & (2 ** z - 1), y };
}

function keyOf(tile: TileId): string {
  const { z, x, y } = wrapped(tile);
  return `${z}/${x}/${y}`;
}
