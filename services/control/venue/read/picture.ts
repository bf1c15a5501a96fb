import { assetMessages } from "#contract/messages/assets.ts";
import { readHeightMap } from "#formats/terrain/read-height-map.ts";
import { packHeightMap } from "#model/terrain/height-map.ts";
import { HEIGHTS_PATH } from "../pack/asset-paths.ts";
import { pictureFormatOf } from "./picture-format.ts";
import type { ReadAsset, Upload } from "./upload.ts";

export async function readImage(upload: Upload): Promise<ReadAsset> {
  const bytes = Buffer.from(await upload.file.read());
  const format = pictureFormatOf(bytes);
  if (!format) throw upload.refusal(assetMessages.notAPicture());
  if (!format.isWhole(bytes)) throw upload.refusal(assetMessages.pictureCutShort());
  const path = `image.${format.extension}`;
  return { path, files: [{ path, bytes }], warnings: [] };
}

/** Browsers decode only 8 bits of a PNG, so the 16-bit levels are stored in a file of their own. */
export async function readHeights(upload: Upload): Promise<ReadAsset> {
  const bytes = await upload.file.read();
  const map = readHeightMap(bytes, upload.file.name);
  const isLevel = map.levels.every((level) => level === map.levels[0]);
  const path = "heights.png";
  const heights = { path: HEIGHTS_PATH, bytes: packHeightMap(map) };
  return { path, files: [{ path, bytes }, heights], warnings: isLevel ? [assetMessages.heightMapIsLevel()] : [] };
}
