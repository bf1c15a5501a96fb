// A GeoTIFF at ever smaller sizes, so that no tile needs more than a small window of it. The overviews that the file
// lacks are appended to it as plain RGBA, at offsets that follow from its size.

import { closeSync, openSync, writeSync } from "node:fs";
import type { GeoTIFF, GeoTIFFImage } from "geotiff";
import { mapMessages } from "#contract/messages/maps.ts";
import { fileSource } from "#formats/files/byte-source.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import type { PixelReader, Window } from "./geotiff-pixels.ts";
import type { MapLocation } from "./map-file.ts";
import { emptyRaster, type Raster, reduced } from "./raster.ts";

const FACTOR = 4;
const SMALLEST_PX = 256;
/** How many pixels are decoded at a time, unless one block of the file has more. */
const BATCH_PIXELS = 2 ** 18;
const MOST_BLOCK_BYTES = 48 * 2 ** 20;
const MOST_REDUCED_PIXELS = 2e9;
const MOST_IMAGES = 64;
const SUBFILE = { overview: 1, mask: 4 };
const COMPRESSIONS = [1, 5, 7, 8, 32_773, 32_946, 34_887, 50_000];
const COMPRESSION_NAMES: Record<number, string> = {
  34712: "JPEG 2000",
  34925: "LZMA",
  50001: "WebP",
  50002: "JPEG XL",
};

export interface Level {
  width: number;
  height: number;
  /** How many of the full image's pixels one of these spans, across and down. */
  scale: [number, number];
  /** The least that can be read without waste. */
  block: [width: number, height: number];
  read(window: Window): Promise<Raster>;
  /** Checks a level of the file, or appends a missing one. */
  prepare(): Promise<void>;
}

/** The full image first. */
export async function levelsOf(tiff: GeoTIFF, pixels: PixelReader, location: MapLocation): Promise<Level[]> {
  const count = Math.min(await tiff.getImageCount(), MOST_IMAGES);
  const [full, ...others] = await Promise.all(Array.from({ length: count }, (_, at) => tiff.getImage(at)));
  const subfileOf = ({ fileDirectory }: GeoTIFFImage): number => fileDirectory.getValue("NewSubfileType") ?? 0;
  const levelOf = (image: GeoTIFFImage): Level => {
    const mask = others.find((one) => subfileOf(one) & SUBFILE.mask && one.getWidth() === image.getWidth());
    const [width, height] = [image.getWidth(), image.getHeight()];
    const level: Level = {
      width,
      height,
      scale: [full.getWidth() / width, full.getHeight() / height],
      block: [image.getTileWidth(), image.getTileHeight()],
      read: (window) => readInBands(level, window, (band) => pixels.read(image, mask, band)),
      async prepare() {
        for (const part of mask ? [image, mask] : [image]) await checkBlocks(part, location);
        await level.read([0, 0, 1, 1]);
      },
    };
    return level;
  };

  let last = levelOf(full);
  const levels = [last];
  const overviews = others.filter((image) => subfileOf(image) === SUBFILE.overview).map(levelOf);
  for (const overview of overviews.sort((a, b) => b.width - a.width)) {
    if (FACTOR * (overview.width + 1) < last.width) break;
    last = overview;
    levels.push(last);
  }
  for (let offset = location.sizeBytes; Math.max(last.width, last.height) > SMALLEST_PX; ) {
    last = appendedLevel(last, offset, pixels.isHeights, location);
    levels.push(last);
    offset += 4 * last.width * last.height;
  }
  return levels;
}

function appendedLevel(finer: Level, offset: number, isHeights: boolean, { path, filename }: MapLocation): Level {
  const [width, height] = [Math.ceil(finer.width / FACTOR), Math.ceil(finer.height / FACTOR)];
  const file = fileSource(path, filename, offset + 4 * width * height);
  const positionOf = (column: number, row: number): number => offset + 4 * (row * width + column);
  return {
    width,
    height,
    scale: [finer.scale[0] * FACTOR, finer.scale[1] * FACTOR],
    block: [width, 1],
    async read([left, top, right, bottom]) {
      const raster = emptyRaster(right - left, bottom - top);
      for (let row = top; row < bottom; row++) {
        raster.data.set(file.readAt(positionOf(left, row), 4 * raster.width), 4 * raster.width * (row - top));
      }
      return raster;
    },
    async prepare() {
      if (finer.width * finer.height > MOST_REDUCED_PIXELS) throw needsTiling(filename);
      const descriptor = openSync(path, "r+");
      try {
        for (const window of batchesOf(finer)) {
          limitGarbage();
          const part = reduced(await finer.read(window), FACTOR, isHeights);
          for (let row = 0; row < part.height; row++) {
            const position = positionOf(window[0] / FACTOR, window[1] / FACTOR + row);
            writeSync(descriptor, part.data, 4 * part.width * row, 4 * part.width, position);
          }
        }
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

function* batchesOf({ width, height, block }: Level): Iterable<Window> {
  const columns = roundedUp(block[0], FACTOR);
  const rows = roundedUp(roundedUp(BATCH_PIXELS / columns, block[1]), FACTOR);
  for (let top = 0; top < height; top += rows) {
    for (let left = 0; left < width; left += columns) {
      yield [left, top, Math.min(left + columns, width), Math.min(top + rows, height)];
    }
  }
}

/** The library decodes all of a window's blocks at once, and a strip is as wide as the image. */
async function readInBands({ block }: Level, window: Window, read: (band: Window) => Promise<Raster>): Promise<Raster> {
  const [left, top, right, bottom] = window;
  const raster = emptyRaster(right - left, bottom - top);
  const rows = roundedUp(BATCH_PIXELS / Math.max(block[0], raster.width), block[1]);
  for (let from = top; from < bottom; ) {
    const to = Math.min(bottom, roundedUp(from + 1, rows));
    raster.data.set((await read([left, from, right, to])).data, 4 * raster.width * (from - top));
    from = to;
    limitGarbage();
  }
  return raster;
}

async function checkBlocks(image: GeoTIFFImage, { filename, sizeBytes }: MapLocation): Promise<void> {
  const { fileDirectory, isTiled } = image;
  const compression = fileDirectory.getValue("Compression") ?? 1;
  if (!COMPRESSIONS.includes(compression)) {
    const format = `TIFF ${COMPRESSION_NAMES[compression] ?? `Compression=${compression}`}`;
    throw new ImportError(filename, mapMessages.mapFormatUnsupported({ format }));
  }
  const blockBytes = image.getTileWidth() * image.getTileHeight() * Math.max(4, image.getBytesPerPixel());
  if (blockBytes > MOST_BLOCK_BYTES) throw needsTiling(filename);
  const offsets = await fileDirectory.loadValue(isTiled ? "TileOffsets" : "StripOffsets");
  const lengths = await fileDirectory.loadValue(isTiled ? "TileByteCounts" : "StripByteCounts");
  if (!offsets || !lengths || !(blockBytes > 0)) throw new RangeError("The image has no blocks.");
  for (let at = 0; at < offsets.length; at++) {
    if (Number(offsets[at]) + Number(lengths[at]) > sizeBytes) throw new RangeError("The file is cut short.");
  }
}

function needsTiling(filename: string): ImportError {
  return new ImportError(filename, mapMessages.mapNeedsTiling(), 413);
}

function roundedUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
