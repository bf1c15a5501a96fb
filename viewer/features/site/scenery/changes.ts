import type { Venue, VenueAsset, VenueChange } from "#contract/api/venue-schemas.ts";

const FIRST_WIDTH_M = { image: 400, terrain: 2000 };
const FIRST_RELIEF_M = 100;
const NAME_LENGTH = 60;

/** The change that adds an asset to the scenery. One that replaces another inherits its placement. */
export function placing(
  venue: Venue,
  { id: assetId, kind, filename }: VenueAsset & { kind: Exclude<VenueAsset["kind"], "map"> },
): VenueChange {
  switch (kind) {
    case "model": {
      const name = filename.replace(/\.(glb|gltf|zip)$/i, "").trim();
      return { models: [...venue.models, { name: name.slice(0, NAME_LENGTH) || kind, assetId }] };
    }
    case "image":
      return { groundImage: { widthM: FIRST_WIDTH_M.image, ...venue.groundImage, assetId } };
    case "heightMap": {
      // What was true of sampled terrain is not true of a picture that replaces it.
      const placed = { ...venue.terrain, hasTrueHeights: undefined, isFromTiles: undefined };
      return { terrain: { widthM: FIRST_WIDTH_M.terrain, lowM: 0, highM: FIRST_RELIEF_M, ...placed, assetId } };
    }
    case "tileset":
      return { tileset: { ...venue.tileset, assetId, url: null } };
  }
}

export function isInUse(
  { models, groundImage, terrain, tileset, maps, seats, droneModelId }: Venue,
  id: string,
): boolean {
  return (
    id === droneModelId ||
    [...models, ...maps, ...seats.map(({ backdrop }) => backdrop), groundImage, terrain, tileset].some(
      (part) => part?.assetId === id,
    )
  );
}

/** Keys that stay with their rows when someone adds, moves or removes others. */
export function rowKeys(list: string, items: { name: string }[]): string[] {
  const counts = new Map<string, number>();
  return items.map(({ name }) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${list} ${counts.get(name)} ${name}`;
  });
}
