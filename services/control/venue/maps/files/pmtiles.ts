import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { Compression, PMTiles, TileType } from "pmtiles";
import { mapMessages } from "#contract/messages/maps.ts";
import { MOST_ZOOM, WORLD } from "#core/geo/web-mercator.ts";
import { fileSource } from "#formats/files/byte-source.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { boundsFrom, checkIsPicture, factsFrom, type MapFile, type MapLocation } from "./map-file.ts";

const VERSION_AT = 7;
const VECTOR_TYPES = [1, 6];
/** Of a directory or a tile. A damaged length must not load the whole file. */
const MOST_PART_BYTES = 32 * 2 ** 20;

export function openPmtiles({ path, filename, sizeBytes }: MapLocation): MapFile {
  const file = fileSource(path, filename, sizeBytes);
  const unsupported = (format: string) => new ImportError(filename, mapMessages.mapFormatUnsupported({ format }));
  const getBytes = async (offset: number, length: number) => ({
    data: new Uint8Array(file.readAt(offset, Math.min(length, MOST_PART_BYTES))).buffer,
  });
  const decompress = async (data: ArrayBuffer, compression: Compression): Promise<ArrayBuffer> => {
    if (compression === Compression.Zstd) throw unsupported("Zstandard");
    if (compression !== Compression.Gzip && compression !== Compression.Brotli) return data;
    const inflate = compression === Compression.Gzip ? gunzipSync : brotliDecompressSync;
    return new Uint8Array(inflate(data, { maxOutputLength: MOST_PART_BYTES })).buffer;
  };
  const archive = new PMTiles({ getKey: () => path, getBytes }, undefined, decompress);

  return {
    async prepare() {
      const [version = 3] = file.readAt(VERSION_AT, 1);
      if (file.readAt(0, VERSION_AT).toString() !== "PMTiles") throw unsupported("PMTiles 2");
      if (version !== 3) throw unsupported(`PMTiles ${version}`);
      const header = await archive.getHeader();
      const { tileType, tileDataOffset, tileDataLength = 0, leafDirectoryOffset, leafDirectoryLength = 0 } = header;
      if (VECTOR_TYPES.includes(tileType)) throw new ImportError(filename, mapMessages.mapIsVector());
      if (tileType === TileType.Avif) throw unsupported("AVIF");
      if (Math.max(tileDataOffset + tileDataLength, leafDirectoryOffset + leafDirectoryLength) > sizeBytes) {
        throw new RangeError("The file is cut short.");
      }
      if (tileDataLength === 0) throw new ImportError(filename, mapMessages.mapHasNoTiles());
      if (header.tileCompression <= Compression.None) checkIsPicture(file.readAt(tileDataOffset, 16), filename);
      const metadata = header.jsonMetadataLength > 0 ? Object(await archive.getMetadata()) : {};
      const maxZoom = Math.min(header.maxZoom, MOST_ZOOM);
      return {
        bounds: boundsFrom([header.minLon, header.minLat, header.maxLon, header.maxLat]) ?? WORLD,
        map: { minZoom: Math.min(header.minZoom, maxZoom), maxZoom, ...factsFrom(metadata) },
        warnings: [],
      };
    },
    async tile({ z, x, y }) {
      const tile = await archive.getZxy(z, x, y);
      return tile && new Uint8Array(tile.data);
    },
  };
}
