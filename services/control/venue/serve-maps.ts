import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { serialize } from "node:v8";
import { z } from "zod";
import { mapBounds, newMap, offlineRequest, tileParams, type VenueMap, venueMap } from "#contract/api/map-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import type { FileAnswer, FilePort } from "#runtime/service/file-port.ts";
import type { MapLibrary } from "./map-library.ts";

const tileQuery = z.object({ id: z.string(), ...tileParams });
const side = z.int().min(1).max(8193);
const areaRequest = z.object({ map: venueMap, grid: z.object({ bounds: mapBounds, columns: side, rows: side }) });

export function serveMaps(
  files: FilePort,
  maps: MapLibrary,
  onAdded: (map: VenueMap, signal: AbortSignal) => Promise<void>,
): void {
  files.handle("add-map", async ({ body, signal }) => {
    const map = await maps.add(parseRequest(newMap, await json(body)));
    await onAdded(map, signal);
    return { status: 201, json: map };
  });
  files.handle("get-map-tile", async ({ query, signal }): Promise<FileAnswer> => {
    const { id, ...tileId } = parseRequest(tileQuery, Object.fromEntries(query));
    const tile = await maps.tile(id, tileId, signal);
    if (!tile) return { status: 204, body: Readable.from([]) };
    return bytesAnswer(tile.bytes, { "content-type": tile.contentType, "cache-control": "private, max-age=86400" });
  });
  files.handle("get-map-area", async ({ body, signal }) => {
    const { map, grid } = parseRequest(areaRequest, await json(body));
    return bytesAnswer(serialize(await maps.tiles(map, grid, signal)));
  });
  files.handle("get-map-heights", async ({ body, signal }) => {
    const { map, grid } = parseRequest(areaRequest, await json(body));
    return bytesAnswer(serialize(await maps.heights(map, grid, signal)));
  });
  files.handle("keep-map-offline", async ({ query, body, signal }) => ({
    json: await maps.keepOffline(query.get("id") ?? "", parseRequest(offlineRequest, await json(body)), signal),
  }));
  files.handle("get-offline-progress", async () => ({ json: { jobs: maps.offlineJobs } }));
}

function bytesAnswer(bytes: Uint8Array, headers = {}): FileAnswer {
  return {
    headers: { "content-type": "application/octet-stream", "content-length": `${bytes.length}`, ...headers },
    body: Readable.from([bytes]),
  };
}
