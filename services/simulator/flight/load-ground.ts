import type { Venue } from "#contract/api/venue-schemas.ts";
import { messageOf } from "#core/errors/caught.ts";
import type { Ground } from "#engines/simulation/falls/ground.ts";
import { fetchAssetFile, fetchHeightField, fetchVenue } from "#model/site/fetch-venue.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { SolidsOrder, solidsTask } from "./solids-thread.ts";

const THREAD = new URL("./solids-thread.js", import.meta.url);

/** Differs whenever the ground must be loaded again. Compare it on each `Scenery`. */
export function groundKey({ terrain, models }: Venue): string {
  return JSON.stringify([terrain, models]);
}

/** What cannot be read is left out, with a warning. Rejects only if control does not give the venue. */
export async function loadGround(
  bus: Pick<Bus, "request">,
): Promise<{ ground: Ground; key: string; warnings: string[] }> {
  const venue = await fetchVenue(bus);
  const ground: Ground = {};
  const warnings: string[] = [];
  const warn = (what: string, error: unknown): void => {
    warnings.push(`Drones fall through ${what}: ${messageOf(error)}`);
  };
  try {
    if (venue.terrain) ground.terrain = await fetchHeightField(bus, venue.terrain);
  } catch (error) {
    warn("the terrain", error);
  }
  const order: SolidsOrder = [];
  for (const model of venue.models) {
    try {
      const path = venue.assets.find(({ id }) => id === model.assetId)?.path ?? "";
      order.push({ model, glb: await fetchAssetFile(bus, { id: model.assetId, path }) });
    } catch (error) {
      warn(`the model "${model.name}"`, error);
    }
  }
  try {
    if (order.length > 0) {
      // The thread cannot end until V8 has optimised Rapier, which takes seconds longer than the work.
      const { solids, leftOut } = await runInThread<typeof solidsTask>(THREAD, order, { mayLinger: true });
      ground.solids = solids;
      for (const { name, error } of leftOut) warn(`the model "${name}"`, error);
    }
  } catch (error) {
    warn("the models", error);
  }
  if (venue.tileset) warn("the 3D Tiles", "only models and the terrain are solid");
  return { ground, key: groundKey(venue), warnings };
}
