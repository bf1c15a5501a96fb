// Pixels as RGBA, in which heights are encoded too.
import type { HeightEncoding } from "#contract/api/map-schemas.ts";

/** Beyond these, a number marks a gap, as -9999 and -32768 do, or is a colour. */
const LOWEST_M = -9998;
const HIGHEST_M = 9000;
const TERRARIUM_ZERO_M = 32_768;

export interface Raster {
  width: number;
  height: number;
  /** Row by row from the top left. Alpha is 0 where there is no data. */
  data: Uint8Array;
}

export function emptyRaster(width: number, height: number): Raster {
  return { width, height, data: new Uint8Array(4 * width * height) };
}

/** NaN where there is none. */
export function heightOf(raster: Raster, column: number, row: number, encoding: HeightEncoding): number {
  const { width, height, data } = raster;
  const at = 4 * (row * width + column);
  if (column < 0 || row < 0 || column >= width || row >= height || data[at + 3] === 0) return Number.NaN;
  const level = 65_536 * data[at] + 256 * data[at + 1] + data[at + 2];
  const heightM = encoding === "terrarium" ? level / 256 - TERRARIUM_ZERO_M : level / 10 - 10_000;
  return isHeight(heightM) ? heightM : Number.NaN;
}

/** As Terrarium. What is no height leaves the pixel as it is. */
export function putHeight({ data }: Raster, pixel: number, heightM: number): void {
  if (!isHeight(heightM)) return;
  const level = Math.round((heightM + TERRARIUM_ZERO_M) * 256);
  data[4 * pixel] = level >> 16;
  data[4 * pixel + 1] = level >> 8;
  data[4 * pixel + 2] = level;
  data[4 * pixel + 3] = 255;
}

/** Bilinear, between the centres of the pixels that have a height. NaN inside one that has none. */
export function interpolateHeight(pixelM: (column: number, row: number) => number, x: number, y: number): number {
  if (Number.isNaN(pixelM(Math.floor(x), Math.floor(y)))) return Number.NaN;
  const [left, top] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  let [sumM, weights] = [0, 0];
  for (let row = top; row <= top + 1; row++) {
    for (let column = left; column <= left + 1; column++) {
      const heightM = pixelM(column, row);
      if (Number.isNaN(heightM)) continue;
      const weight = (1 - Math.abs(x - 0.5 - column)) * (1 - Math.abs(y - 0.5 - row));
      sumM += weight * heightM;
      weights += weight;
    }
  }
  return sumM / weights;
}

/** The mean of each square of `factor` pixels a side, by alpha, so that gaps do not darken or lower their edges. */
export function reduced({ width, height, data }: Raster, factor: number, isHeights: boolean): Raster {
  const result = emptyRaster(Math.ceil(width / factor), Math.ceil(height / factor));
  for (let pixel = 0; pixel < result.width * result.height; pixel++) {
    const left = (pixel % result.width) * factor;
    const top = Math.floor(pixel / result.width) * factor;
    const columns = Math.min(factor, width - left);
    const rows = Math.min(factor, height - top);
    let [red, green, blue, alpha] = [0, 0, 0, 0];
    for (let row = top; row < top + rows; row++) {
      for (let at = 4 * (row * width + left), end = at + 4 * columns; at < end; at += 4) {
        red += data[at] * data[at + 3];
        green += data[at + 1] * data[at + 3];
        blue += data[at + 2] * data[at + 3];
        alpha += data[at + 3];
      }
    }
    if (alpha === 0) continue;
    if (isHeights) {
      putHeight(result, pixel, (256 * red + green + blue / 256) / alpha - TERRARIUM_ZERO_M);
      continue;
    }
    result.data[4 * pixel] = red / alpha + 0.5;
    result.data[4 * pixel + 1] = green / alpha + 0.5;
    result.data[4 * pixel + 2] = blue / alpha + 0.5;
    result.data[4 * pixel + 3] = alpha / (columns * rows) + 0.5;
  }
  return result;
}

function isHeight(heightM: number): boolean {
  return heightM >= LOWEST_M && heightM <= HIGHEST_M;
}
