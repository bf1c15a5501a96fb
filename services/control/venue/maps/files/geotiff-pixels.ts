// A GeoTIFF's bands as RGBA: colours as they are, and heights as Terrarium.
import type { GeoTIFFImage } from "geotiff";
import { mapMessages } from "#contract/messages/maps.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { emptyRaster, putHeight, type Raster } from "./raster.ts";

const PHOTOMETRIC = { whiteIsZero: 0, blackIsZero: 1, rgb: 2, palette: 3, yCbCr: 6 };
const UNSIGNED = 1;
const ALPHA_SAMPLES = [1, 2];
/** By the EPSG code of a foot. */
const METRES_PER_UNIT: Record<number, number> = { 9002: 0.3048, 9003: 1200 / 3937 };

export type Window = [left: number, top: number, right: number, bottom: number];

export interface PixelReader {
  isHeights: boolean;
  /** `image` is the full one or an overview of it. */
  read(image: GeoTIFFImage, mask: GeoTIFFImage | undefined, window: Window): Promise<Raster>;
}

type Samples = ArrayLike<number>;
type Painter = (samples: Samples, at: number, raster: Raster, pixel: number) => void;

export async function pixelReaderOf(full: GeoTIFFImage, filename: string): Promise<PixelReader> {
  const { fileDirectory } = full;
  const photometric = photometricOf(full);
  const isInteger = full.getSampleFormat() === UNSIGNED;
  const count = full.getSamplesPerPixel();
  const isHeights = photometric <= PHOTOMETRIC.blackIsZero && count < 3 && (!isInteger || full.getBitsPerSample() > 8);
  if (!isHeights && !(isInteger && Object.values(PHOTOMETRIC).includes(photometric))) {
    throw new ImportError(filename, mapMessages.mapBandsUnsupported());
  }
  const extras = Array.from((await fileDirectory.loadValue("ExtraSamples")) ?? []);
  const alphaExtra = extras.findIndex((kind) => ALPHA_SAMPLES.includes(kind));
  const alphaAt = alphaExtra < 0 ? undefined : count - extras.length + alphaExtra;
  const stated = Number.parseFloat(`${await fileDirectory.loadValue("GDAL_NODATA")}`);
  const noData = full.getBitsPerSample() === 32 && !isInteger ? Math.fround(stated) : stated;
  const toByte = 255 / (2 ** full.getBitsPerSample() - 1);
  const paintHeight = isHeights ? await heightPainter(full) : undefined;
  const palette = await fileDirectory.loadValue("ColorMap");

  return {
    isHeights,
    async read(image, mask, window) {
      const samples = await image.readRasters({ window, interleave: true });
      const shown = await mask?.readRasters({ window, interleave: true });
      const raster = emptyRaster(window[2] - window[0], window[3] - window[1]);
      const paint = paintHeight ?? colourPainter(image, toByte, palette);
      const last = count < 3 ? 0 : 2;
      for (let pixel = 0, at = 0; at < samples.length; pixel++, at += count) {
        const alpha = alphaAt === undefined ? 255 / toByte : samples[at + alphaAt];
        const isGap = samples[at] === noData && samples[at + last / 2] === noData && samples[at + last] === noData;
        if (isGap || alpha === 0 || shown?.[pixel] === 0) continue;
        raster.data[4 * pixel + 3] = isHeights ? 0 : alpha * toByte + 0.5;
        paint(samples, at, raster, pixel);
      }
      return raster;
    },
  };
}

function photometricOf({ fileDirectory }: GeoTIFFImage): number {
  return fileDirectory.getValue("PhotometricInterpretation") ?? PHOTOMETRIC.blackIsZero;
}

async function heightPainter(image: GeoTIFFImage): Promise<Painter> {
  const band = await image.getGDALMetadata(0);
  const [scale, offset] = [Number(band?.SCALE ?? 1), Number(band?.OFFSET ?? 0)];
  const isInFeet = /^(ft|f[eo]{2}t|us survey foot)$/i.test(`${band?.UNITTYPE}`);
  const unitM = METRES_PER_UNIT[image.getGeoKeys()?.VerticalUnitsGeoKey] ?? (isInFeet ? 0.3048 : 1);
  return (samples, at, raster, pixel) => putHeight(raster, pixel, (samples[at] * scale + offset) * unitM);
}

/** An overview may be compressed as YCbCr where the full image is RGB. */
function colourPainter(image: GeoTIFFImage, toByte: number, palette: Samples | undefined): Painter {
  const photometric = photometricOf(image);
  const put = ({ data }: Raster, pixel: number, red: number, green: number, blue: number): void => {
    data[4 * pixel] = Math.max(0, Math.min(255, red + 0.5));
    data[4 * pixel + 1] = Math.max(0, Math.min(255, green + 0.5));
    data[4 * pixel + 2] = Math.max(0, Math.min(255, blue + 0.5));
  };
  if (photometric === PHOTOMETRIC.yCbCr) {
    return (samples, at, raster, pixel) => {
      const [y, cb, cr] = [samples[at], samples[at + 1] - 128, samples[at + 2] - 128];
      put(raster, pixel, y + 1.402 * cr, y - 0.34414 * cb - 0.71414 * cr, y + 1.772 * cb);
    };
  }
  if (photometric === PHOTOMETRIC.palette && palette) {
    const level = (index: number, band: number): number => palette[index + (band * palette.length) / 3] >> 8;
    return (samples, at, raster, pixel) =>
      put(raster, pixel, level(samples[at], 0), level(samples[at], 1), level(samples[at], 2));
  }
  if (image.getSamplesPerPixel() >= 3) {
    return (samples, at, raster, pixel) =>
      put(raster, pixel, samples[at] * toByte, samples[at + 1] * toByte, samples[at + 2] * toByte);
  }
  return (samples, at, raster, pixel) => {
    const grey = photometric === PHOTOMETRIC.whiteIsZero ? 255 - samples[at] * toByte : samples[at] * toByte;
    put(raster, pixel, grey, grey, grey);
  };
}
