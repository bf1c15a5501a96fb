import type { VenueAsset } from "#contract/api/venue-schemas.ts";
import { sizeText } from "#contract/limits/import-limits.ts";

const MIB = 2 ** 20;

export const MOST_ASSETS = 200;

/** For each kind: what messages call it, and how large it may be as it is uploaded and once it is unpacked. */
export const ASSET_LIMITS: Record<VenueAsset["kind"], { noun: string; uploadBytes: number; unpackedBytes: number }> = {
  model: { noun: "a model", uploadBytes: 256 * MIB, unpackedBytes: 256 * MIB },
  image: { noun: "an image", uploadBytes: 64 * MIB, unpackedBytes: 64 * MIB },
  heightMap: { noun: "a height map", uploadBytes: 64 * MIB, unpackedBytes: 128 * MIB },
  tileset: { noun: "a tileset", uploadBytes: 4096 * MIB, unpackedBytes: 8192 * MIB },
};

export function tooLargeAsset(kind: VenueAsset["kind"]): string {
  const { noun, uploadBytes } = ASSET_LIMITS[kind];
  return `The file is over ${sizeText(uploadBytes)}, the limit for ${noun}. Export it with less detail.`;
}
