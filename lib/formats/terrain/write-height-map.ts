import { PNG } from "pngjs";
import { type HeightMap, WHITE } from "#model/terrain/height-map.ts";

const GREY_AND_ALPHA = 4;

/** A 16-bit grey PNG whose gaps are transparent. It blocks, and needs Node. */
export function writeHeightMap({ columns, rows, levels, gaps }: HeightMap): Uint8Array {
  const pixels = new Uint16Array(2 * levels.length);
  for (let at = 0; at < levels.length; at++) {
    pixels[2 * at] = levels[at];
    pixels[2 * at + 1] = gaps?.[at] ? 0 : WHITE;
  }
  const png = Object.assign(new PNG(), { width: columns, height: rows, data: Buffer.from(pixels.buffer) });
  return PNG.sync.write(png, {
    bitDepth: 16,
    colorType: GREY_AND_ALPHA,
    inputColorType: GREY_AND_ALPHA,
    filterType: 4,
  });
}
