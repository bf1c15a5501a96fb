import type { VenueMap } from "#contract/api/map-schemas.ts";

/** The id that the tile route takes. It changes whenever the map's tiles do. */
export function tileSourceOf({ assetId, address }: Pick<VenueMap, "assetId" | "address">): string {
  return assetId ?? address?.id ?? "";
}
