import { PNG } from "pngjs";
import { assetMessages } from "#contract/messages/assets.ts";
import { type HeightMap, WHITE } from "#model/terrain/height-map.ts";
import { ImportError } from "../files/import-error.ts";

/** Terrain tools favour a power of two, plus one. */
const LONGEST_SIDE_PX = 4097;
const SIGNATURE = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
const HEADER = { widthAt: 16, heightAt: 20, depthAt: 24, bytes: 33 };

/** Reads a PNG of any depth; colours count by their mean, and transparent pixels are gaps. It blocks, and needs Node. */
export function readHeightMap(bytes: Uint8Array, entry: string): HeightMap {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.length < HEADER.bytes || file.toString("latin1", 0, SIGNATURE.length) !== SIGNATURE) {
    throw new ImportError(entry, assetMessages.heightMapNotPng());
  }
  const [columns, rows] = [file.readUInt32BE(HEADER.widthAt), file.readUInt32BE(HEADER.heightAt)];
  if (Math.min(columns, rows) < 2 || Math.max(columns, rows) > LONGEST_SIDE_PX) {
    throw new ImportError(entry, assetMessages.heightMapWrongSize({ columns, rows, most: LONGEST_SIDE_PX }));
  }
  const isDeep = file[HEADER.depthAt] === 16;
  const rgba = decode(file, isDeep, entry);
  const scale = (isDeep ? 1 : WHITE / 255) / 3;
  const levels = new Uint16Array(columns * rows);
  for (let i = 0; i < levels.length; i++) {
    levels[i] = Math.round((rgba[4 * i] + rgba[4 * i + 1] + rgba[4 * i + 2]) * scale);
  }
  const gaps = new Uint8Array(levels.length).map((_, i) => Number(rgba[4 * i + 3] === 0));
  // Some tools leave the alpha channel of a whole picture at 0.
  return { columns, rows, levels, ...(gaps.includes(1) && gaps.includes(0) && { gaps }) };
}

function decode(file: Buffer, skipRescale: boolean, entry: string): ArrayLike<number> {
  try {
    return PNG.sync.read(file, { skipRescale }).data;
  } catch {
    throw new ImportError(entry, assetMessages.heightMapDamaged());
  }
}
