import type { Venue } from "../../api/venue-schemas.ts";
import type { Bus } from "../../bus/bus.ts";
import { fetchAssetFile, fetchHeightField, fetchVenue } from "../../venue/fetch-venue.ts";
import { modelTriangles } from "../../venue/model-triangles.ts";
import type { Ground } from "./ground.ts";

const MOST_TRIANGLES = 200_000;

/** Differs whenever the ground must be loaded again. Compare it on each `VenueState`. */
export function groundKey({ terrain, models }: Venue): string {
  return JSON.stringify([terrain, models]);
}

/** What cannot be read is left out, with a warning. Rejects only if control does not give the venue. */
export async function loadGround(
  bus: Pick<Bus, "request">,
): Promise<{ ground: Ground; key: string; warnings: string[] }> {
  const venue = await fetchVenue(bus);
  const ground: Ground = { models: [] };
  const warnings: string[] = [];
  const warn = (what: string, error: unknown): void => {
    warnings.push(`Drones fall through ${what}: ${error instanceof Error ? error.message : error}`);
  };
  try {
    if (venue.terrain) ground.terrain = await fetchHeightField(bus, venue.terrain);
  } catch (error) {
    warn("the terrain", error);
  }
  let room = MOST_TRIANGLES;
  for (const model of venue.models) {
    try {
      const path = venue.assets.find(({ id }) => id === model.assetId)?.path ?? "";
      const triangles = await modelTriangles(await fetchAssetFile(bus, { id: model.assetId, path }), model, room);
      room -= triangles.length / 9;
      ground.models.push(triangles);
    } catch (error) {
      warn(`the model "${model.name}"`, error);
    }
  }
  if (venue.tileset) warn("the 3D Tiles", "only models and the terrain are solid");
  return { ground, key: groundKey(venue), warnings };
}
