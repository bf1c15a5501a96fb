// A tileset's geoid offset is stored as null while it follows EGM96, and is always answered as a number.
import type { Tileset } from "#contract/api/venue-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";

export async function answeredTileset(tileset: Tileset | null, anchor: GeoPoint | undefined): Promise<Tileset | null> {
  if (tileset?.geoidOffsetM !== null) return tileset;
  const offsetM = anchor ? (await import("#core/geo/geoid.ts")).geoidOffsetAt(anchor) : 0;
  return { ...tileset, geoidOffsetM: offsetM, egm96OffsetM: offsetM };
}

/** An offset that comes back as it was answered keeps following EGM96, even if the anchor has moved meanwhile. */
export function storedTileset({ egm96OffsetM, ...tileset }: Tileset): Tileset {
  return tileset.geoidOffsetM === egm96OffsetM ? { ...tileset, geoidOffsetM: null } : tileset;
}
