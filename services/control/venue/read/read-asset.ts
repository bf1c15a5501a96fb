import type { VenueAsset } from "#contract/api/venue-schemas.ts";
import { assetMessages } from "#contract/messages/assets.ts";
import type { PlainEntry } from "#formats/files/byte-source.ts";
import { ASSET_LIMITS } from "#model/site/asset-limits.ts";
import { readModel } from "./model.ts";
import { readHeights, readImage } from "./picture.ts";
import { readTileset } from "./tileset.ts";
import { type ReadAsset, Upload } from "./upload.ts";

const READERS = { model: readModel, image: readImage, heightMap: readHeights, tileset: readTileset };

/** Checks a file, and gives what is to be stored of it. Refuses with an `ImportError`. It blocks. */
export async function readAsset(kind: Exclude<VenueAsset["kind"], "map">, file: PlainEntry): Promise<ReadAsset> {
  const upload = new Upload(file, ASSET_LIMITS[kind].unpackedBytes);
  if (file.sizeBytes === 0) throw upload.refusal(assetMessages.assetEmpty());
  return READERS[kind](upload);
}
