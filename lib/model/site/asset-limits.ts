import type { VenueAsset } from "#contract/api/venue-schemas.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";

const MIB = 2 ** 20;

export const MOST_ASSETS = 200;

/** For each kind: what messages call it, and how large it may be as it is uploaded and once it is unpacked. */
export const ASSET_LIMITS: Record<
  VenueAsset["kind"],
  { noun: CodedMessage; uploadBytes: number; unpackedBytes: number }
> = {
  model: { noun: venueMessages.assetKindModel(), uploadBytes: 256 * MIB, unpackedBytes: 256 * MIB },
  image: { noun: venueMessages.assetKindImage(), uploadBytes: 64 * MIB, unpackedBytes: 64 * MIB },
  heightMap: { noun: venueMessages.assetKindHeightMap(), uploadBytes: 64 * MIB, unpackedBytes: 128 * MIB },
  tileset: { noun: venueMessages.assetKindTileset(), uploadBytes: 4096 * MIB, unpackedBytes: 8192 * MIB },
  map: { noun: venueMessages.assetKindMap(), uploadBytes: 16_384 * MIB, unpackedBytes: 16_384 * MIB },
};

export function tooLargeAsset(kind: VenueAsset["kind"]): CodedMessage {
  const { noun, uploadBytes } = ASSET_LIMITS[kind];
  return venueMessages.assetTooLarge({ most: sizeText(uploadBytes), kind: noun });
}
