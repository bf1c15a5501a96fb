// Reads stored maps, off the thread that serves tokens and the hold.

import type { TileId } from "#core/geo/web-mercator.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import type { MapFile, MapLocation } from "./files/map-file.ts";
import { openMap } from "./files/open-map.ts";
import { sampleHeights } from "./tile-heights.ts";

const opened = new Map<string, MapFile>();

export const tileCalls = exposeCalls({
  async tile(location: MapLocation, id: TileId): Promise<Uint8Array | undefined> {
    limitGarbage();
    const file = opened.get(location.path) ?? (await openMap(location));
    // Kept only after a success, since a damaged copy may be replaced.
    opened.delete(location.path);
    const tile = await file.tile(id);
    opened.set(location.path, file);
    return tile;
  },
  heights: sampleHeights,
});
