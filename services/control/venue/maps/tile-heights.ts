import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { PNG } from "pngjs";
import type { VenueMap } from "#contract/api/map-schemas.ts";
import { mapMessages } from "#contract/messages/maps.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { datumFromWgs84 } from "#core/geo/map-datum.ts";
import { nearestIn, tilePointOf, widthDegOf, wrappedLongitude } from "#core/geo/web-mercator.ts";
import { bufferOf } from "#formats/files/byte-source.ts";
import type { AreaGrid, MapTile } from "#model/maps/fetch-maps.ts";
import { heightOf, interpolateHeight, type Raster } from "./files/raster.ts";

const PNG_SIZE_AT = 16;
const MOST_TILE_PX = 1024;

/** What `fetchMapHeights` gives. Each point is read from the finest tile that has it. */
export async function sampleHeights(map: VenueMap, tiles: MapTile[], grid: AreaGrid): Promise<Float32Array> {
  const unreadable = new RequestFailure(422, mapMessages.mapHasNoHeights({ name: map.name }));
  const { heightEncoding, datum } = map;
  if (!heightEncoding) throw unreadable;
  const { bounds, columns, rows } = grid;
  const heightsM = new Float32Array(columns * rows).fill(Number.NaN);

  for (const z of [...new Set(tiles.map((tile) => tile.z))].sort((a, b) => b - a)) {
    const rasters = new Map<number, Raster>();
    let sizePx = 0;
    for (const tile of tiles.filter((one) => one.z === z)) {
      const raster = await decode(tile).catch(() => Promise.reject(unreadable));
      rasters.set(tile.y * 2 ** z + tile.x, raster);
      sizePx = raster.width;
    }
    const count = 2 ** z;
    const pixelM = (column: number, row: number): number => {
      const raster = rasters.get(Math.floor(row / sizePx) * count + (Math.floor(column / sizePx) % count));
      return raster?.width === sizePx ? heightOf(raster, column % sizePx, row % sizePx, heightEncoding) : Number.NaN;
    };
    for (let at = 0; at < heightsM.length; at++) {
      if (!Number.isNaN(heightsM[at])) continue;
      const latitude = bounds.north + ((bounds.south - bounds.north) * Math.floor(at / columns)) / (rows - 1 || 1);
      const longitude = wrappedLongitude(bounds.west + (widthDegOf(bounds) * (at % columns)) / (columns - 1 || 1));
      const point = datumFromWgs84({ latitude, longitude }, datum);
      const nearest = nearestIn(map.bounds, point);
      if (nearest.latitude !== point.latitude || nearest.longitude !== point.longitude) continue;
      const { x, y } = tilePointOf(point, z);
      heightsM[at] = interpolateHeight(pixelM, x * sizePx, y * sizePx);
    }
  }
  return heightsM;
}

async function decode({ contentType, bytes }: MapTile): Promise<Raster> {
  if (contentType === "image/webp") {
    const { width, height, data } = await (await webpDecoder())(new Uint8Array(bytes).buffer);
    return { width, height, data: new Uint8Array(data) };
  }
  const file = bufferOf(bytes);
  const sidePx = Math.max(file.readUInt32BE(PNG_SIZE_AT), file.readUInt32BE(PNG_SIZE_AT + 4));
  if (sidePx > MOST_TILE_PX) throw new RangeError("The tile is too large.");
  return PNG.sync.read(file);
}

type WebpDecoder = (file: ArrayBuffer) => Promise<{ width: number; height: number; data: Uint8ClampedArray }>;
let loadedWebp: WebpDecoder | undefined;

/** Left to itself, the library would look for its WebAssembly with `fetch`, which reads no files. */
async function webpDecoder(): Promise<WebpDecoder> {
  if (loadedWebp) return loadedWebp;
  const { default: decodeWebp, init } = await import("@jsquash/webp/decode.js");
  const wasmBinary = await readFile(createRequire(import.meta.url).resolve("@jsquash/webp/codec/dec/webp_dec.wasm"));
  await init({ wasmBinary });
  loadedWebp = decodeWebp;
  return decodeWebp;
}
