// Fetches an area's tiles into an MBTiles file.
import { sizeText } from "#contract/limits/import-limits.ts";
import { mapMessages } from "#contract/messages/maps.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { TileId } from "#core/geo/web-mercator.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { fetchTile } from "./fetch-tile.ts";
import { writeMbtiles } from "./files/mbtiles.ts";

const MOST_BYTES = 2 ** 30;
const AT_ONCE = 4;

interface OfflineJob {
  template: string;
  tiles: TileId[];
  metadata: Record<string, string>;
  path: string;
}

/** A tile that fails twice fails the whole: a hole would be found only on the field. */
export const offlineTask = exposeTask(({ template, tiles, metadata, path }: OfflineJob, onProgress) =>
  writeMbtiles(path, metadata, async (add) => {
    const waiting = tiles.values();
    let [done, sizeBytes] = [0, 0];
    const fetchWaiting = async (): Promise<void> => {
      for (const tile of waiting) {
        const bytes = await fetchTile(template, tile).catch(() => fetchTile(template, tile));
        sizeBytes += bytes?.length ?? 0;
        if (sizeBytes > MOST_BYTES) {
          throw new RequestFailure(413, mapMessages.offlineAreaTooLarge({ most: sizeText(MOST_BYTES) }));
        }
        if (bytes) add(tile, bytes);
        onProgress(++done / tiles.length);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, fetchWaiting));
  }),
);
