import { rmSync } from "node:fs";
import sqlite, { type Database } from "node-sqlite3-wasm";
import { mapMessages } from "#contract/messages/maps.ts";
import { type Bounds, MOST_ZOOM, type TileId, tileBounds } from "#core/geo/web-mercator.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { boundsFrom, checkIsPicture, factsFrom, type MapFile, type MapLocation } from "./map-file.ts";

const TILE = "SELECT tile_data FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?";
const SAMPLE = "SELECT tile_data FROM tiles WHERE length(tile_data) > 0 LIMIT 1";
const EXTENT = `SELECT min(tile_column) AS west, max(tile_column) AS east, min(tile_row) AS low, max(tile_row) AS high
  FROM tiles WHERE zoom_level = ?`;

/** MBTiles counts rows from the south. It is its own inverse. */
function flipped(z: number, row: number): number {
  return 2 ** z - 1 - row;
}

export function openMbtiles({ path, filename }: MapLocation): MapFile {
  let isFromNorth: boolean | undefined;
  const yOf = (database: Database, z: number, row: number): number => {
    isFromNorth ??= metadataOf(database).scheme === "xyz";
    return isFromNorth ? row : flipped(z, row);
  };
  const extentOf = (database: Database, z: number): Bounds => {
    const { west, east, low, high } = database.get(EXTENT, z) as Record<string, number>;
    const rows = [low, high].map((row) => yOf(database, z, row));
    const first = tileBounds({ z, x: west, y: Math.min(...rows) });
    const last = tileBounds({ z, x: east, y: Math.max(...rows) });
    return { ...first, south: last.south, east: last.east };
  };

  return {
    prepare: async () =>
      reading(path, (database) => {
        if (!hasTable(database, "tiles")) throw new ImportError(filename, mapMessages.notAMap());
        const metadata = metadataOf(database);
        if (metadata.format === "pbf") throw new ImportError(filename, mapMessages.mapIsVector());
        const sample = database.get(SAMPLE)?.tile_data;
        if (!(sample instanceof Uint8Array)) throw new ImportError(filename, mapMessages.mapHasNoTiles());
        checkIsPicture(sample, filename);
        // Unlike min and max, these use the index through a view too.
        const [minZoom, maxZoom] = ["ASC", "DESC"].map((order) => {
          const row = database.get(`SELECT zoom_level FROM tiles ORDER BY zoom_level ${order} LIMIT 1`);
          return Math.min(Number(row?.zoom_level), MOST_ZOOM);
        });
        const bounds = boundsFrom(`${metadata.bounds}`.split(",").map(Number)) ?? extentOf(database, maxZoom);
        return { bounds, map: { minZoom, maxZoom, ...factsFrom(metadata) }, warnings: [] };
      }),
    tile: async ({ z, x, y }) =>
      reading(path, (database) => {
        const tile = database.get(TILE, [z, x, yOf(database, z, y)])?.tile_data;
        return tile instanceof Uint8Array && tile.length > 0 ? tile : undefined;
      }),
  };
}

/** Makes a new file of the tiles that `fill` adds. */
export async function writeMbtiles(
  path: string,
  metadata: Record<string, string>,
  fill: (add: (id: TileId, bytes: Uint8Array) => void) => Promise<void>,
): Promise<void> {
  const database = new sqlite.Database(path);
  try {
    database.exec(`PRAGMA journal_mode = OFF; BEGIN;
      CREATE TABLE metadata (name TEXT, value TEXT);
      CREATE TABLE tiles (zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_data BLOB,
        PRIMARY KEY (zoom_level, tile_column, tile_row))`);
    for (const entry of Object.entries(metadata)) database.run("INSERT INTO metadata VALUES (?, ?)", entry);
    await fill(({ z, x, y }, bytes) => {
      database.run("INSERT INTO tiles VALUES (?, ?, ?, ?)", [z, x, flipped(z, y), bytes]);
    });
    database.exec("COMMIT");
  } finally {
    database.close();
  }
}

function reading<Result>(path: string, read: (database: Database) => Result): Result {
  // The library locks by making a folder, which outlasts a crash. Only one thread reads a file.
  rmSync(`${path}.lock`, { recursive: true, force: true });
  const database = new sqlite.Database(path, { readOnly: true });
  try {
    // Without shared memory, a file that was saved in WAL mode opens only so.
    database.exec("PRAGMA locking_mode = EXCLUSIVE");
    return read(database);
  } finally {
    database.close();
    rmSync(`${path}-wal`, { force: true });
  }
}

function hasTable(database: Database, name: string): boolean {
  return database.get("SELECT 1 FROM sqlite_master WHERE name = ? COLLATE NOCASE", name) !== null;
}

function metadataOf(database: Database): Record<string, unknown> {
  const rows = hasTable(database, "metadata") ? database.all("SELECT name, value FROM metadata LIMIT 1000") : [];
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}
