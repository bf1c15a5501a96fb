import { isDeepStrictEqual } from "node:util";
import type { Terrain } from "#contract/api/venue-schemas.ts";
import { venueCodec } from "#contract/wire/codecs.ts";
import { fetchHeightField } from "#model/site/fetch-venue.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { VenueStateSchema } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";

/** Calls back whenever the venue's terrain changes. A failed download raises a problem, and is retried. */
export function followTerrain(
  { bus, problems, every }: ServiceContext,
  onChange: (terrain: HeightField | undefined) => void,
): void {
  let wanted: Terrain | null = null;
  let loaded: { terrain: Terrain; field: HeightField } | undefined;
  let isLoading = false;

  async function load(): Promise<void> {
    const terrain = wanted;
    if (isDeepStrictEqual(terrain, loaded?.terrain ?? null)) return;
    const map = terrain?.assetId === loaded?.terrain.assetId ? loaded?.field.map : undefined;
    loaded = terrain
      ? { terrain, field: map ? new HeightField(map, terrain) : await fetchHeightField(bus, terrain) }
      : undefined;
    onChange(loaded?.field);
  }

  async function catchUp(): Promise<void> {
    if (isLoading) return;
    isLoading = true;
    const [{ status }] = await Promise.allSettled([load()]);
    isLoading = false;
    problems.report("terrainUnavailable", { count: Number(status === "rejected"), params: {} });
    const heightM = loaded?.field.anchorMismatchM?.toFixed(1);
    problems.report("anchorOffTerrain", heightM === undefined ? undefined : { count: 1, params: { heightM } });
  }

  bus.subscribeLatest(VenueStateSchema, ({ venue }) => {
    const { terrain, maps } = venueCodec.fromWire(venue);
    wanted = terrain;
    const isMapUnused = !terrain && maps.some(({ heightEncoding }) => heightEncoding);
    problems.report("terrainMapUnused", { count: Number(isMapUnused), params: {} });
    void catchUp();
  });
  every(HEARTBEAT_MS, () => void catchUp());
}
