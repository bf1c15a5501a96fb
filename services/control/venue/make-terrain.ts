import { Readable } from "node:stream";
import type { VenueMap } from "#contract/api/map-schemas.ts";
import { type TerrainSource, terrainSource } from "#contract/api/terrain-schemas.ts";
import type { Venue } from "#contract/api/venue-schemas.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { type AreaGrid, fetchMapHeights } from "#model/maps/fetch-maps.ts";
import { fetchAnchor } from "#model/site/fetch-venue.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { AssetStore } from "./asset-store.ts";
import type { heightMapTask } from "./terrain-thread.ts";
import type { VenueStore } from "./venue-store.ts";

const THREAD = new URL("./terrain-thread.js", import.meta.url);
/** Of the square that is read from a map. */
const SIDE_PX = 1025;
/** From under the Dead Sea's bed to over Everest. The wrong height encoding gives far more or less. */
const GROUND_M = { least: -1000, most: 9000 };

interface Parts {
  bus: Bus;
  store: VenueStore;
  assetStore: AssetStore;
}

/** Makes a map's heights, or a grid of them, the venue's terrain. Whatever reads the ground then sees a height map. */
export async function makeTerrain(
  { bus, store, assetStore }: Parts,
  source: TerrainSource,
  { ifRevision, signal }: { ifRevision?: number | undefined; signal: AbortSignal },
): Promise<Venue> {
  const { siteId, maps } = store.current;
  const { mapId, heightsM: given, widthM, isFromTiles } = source;
  if ((mapId === undefined) === (given === undefined))
    throw new RequestFailure(400, venueMessages.terrainNeedsOneSource());
  const map = maps.find(({ id, heightEncoding }) => id === mapId && heightEncoding);
  if (!map && !given) throw new RequestFailure(400, venueMessages.noSuchTerrainMap(), { field: "mapId" });
  const centre = { ...(await requireAnchor(bus)), ...source.centre };
  const name = map?.name ?? (isFromTiles ? "3D Tiles" : "heights");
  const heightsM = map
    ? await fetchMapHeights(bus, map, pixelCentres(centre, widthM))
    : Float32Array.from(given?.flat() ?? [], (heightM) => heightM ?? Number.NaN);

  const made = await runInThread<typeof heightMapTask>(THREAD, { heightsM }, { signal });
  if (!made) throw new RequestFailure(422, venueMessages.terrainHasNoHeights({ source: name }));
  const { png, lowM, highM } = made;
  if (lowM < GROUND_M.least || highM > GROUND_M.most) {
    throw new RequestFailure(422, venueMessages.terrainHeightsImplausible({ source: name, lowM, highM }));
  }
  const label = { kind: "heightMap", filename: `${name}.png` } as const;
  const asset = await assetStore.receive(label, Readable.from([png]), signal, (made, keep) =>
    store.addAsset(made, keep),
  );

  // The anchor may have moved meanwhile.
  const stage = new StageProjection(await requireAnchor(bus));
  if (store.current.siteId !== siteId) throw new RequestFailure(412, venueMessages.venueChangedSince());
  const terrain = {
    ...{ assetId: asset.id, widthM, bearingDeg: 0, lowM: stage.upM(lowM), highM: stage.upM(highM) },
    centreCm: { x: 100 * stage.northM(centre.latitude), y: 100 * stage.eastM(centre.longitude) },
    ...{ hasTrueHeights: true, ...(isFromTiles && { isFromTiles }) },
  };
  return store.change({ terrain }, ifRevision);
}

/** A file of heights becomes the terrain of a venue that has none. If it cannot, `terrainMapUnused` is raised. */
export async function adoptTerrainMap(parts: Parts, map: VenueMap, signal: AbortSignal): Promise<void> {
  const { terrain, revision } = parts.store.current;
  if (terrain || !map.heightEncoding || !map.assetId) return;
  try {
    await makeTerrain(parts, terrainSource.parse({ mapId: map.id }), { ifRevision: revision, signal });
  } catch (error) {
    if (!(error instanceof RequestFailure)) throw error;
  }
}

async function requireAnchor(bus: Bus): Promise<GeoPoint> {
  const anchor = await fetchAnchor(bus);
  if (!anchor) throw new RequestFailure(409, venueMessages.terrainNeedsAnchor());
  return anchor;
}

function pixelCentres(centre: GeoPoint, widthM: number): AreaGrid {
  const around = new StageProjection(centre);
  const reachM = (widthM - widthM / SIDE_PX) / 2;
  const [south, north] = [around.latitude(-reachM), around.latitude(reachM)];
  const [west, east] = [around.longitude(-reachM), around.longitude(reachM)];
  return { bounds: { west, south, east, north }, columns: SIDE_PX, rows: SIDE_PX };
}
