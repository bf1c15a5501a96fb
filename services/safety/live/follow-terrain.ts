import { isDeepStrictEqual } from "node:util";
import type { Terrain } from "#contract/api/venue-schemas.ts";
import { venueCodec } from "#contract/wire/codecs.ts";
import { fetchHeightField } from "#model/site/fetch-venue.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { VenueStateSchema } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";

/** Hands over the venue's terrain whenever it changes. One that cannot be fetched is a problem, and is tried again. */
export function followTerrain(
  { bus, problems, every }: ServiceContext,
  onChange: (terrain: HeightField | undefined) => void,
): void {
  let wanted: Terrain | null = null;
  let held: { terrain: Terrain; field: HeightField } | undefined;
  let isLoading = false;

  async function load(): Promise<void> {
    const terrain = wanted;
    if (isDeepStrictEqual(terrain, held?.terrain ?? null)) return;
    const map = terrain?.assetId === held?.terrain.assetId ? held?.field.map : undefined;
    held = terrain
      ? { terrain, field: map ? new HeightField(map, terrain) : await fetchHeightField(bus, terrain) }
      : undefined;
    onChange(held?.field);
  }

  async function catchUp(): Promise<void> {
    if (isLoading) return;
    isLoading = true;
    const [{ status }] = await Promise.allSettled([load()]);
    isLoading = false;
    problems.report("terrainUnavailable", { count: Number(status === "rejected"), params: {} });
  }

  bus.subscribeLatest(VenueStateSchema, ({ venue }) => {
    wanted = venueCodec.fromWire(venue).terrain;
    void catchUp();
  });
  every(HEARTBEAT_MS, () => void catchUp());
}
