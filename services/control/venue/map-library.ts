import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type NewMap, type offlineRequest, type VenueMap, venueMap } from "#contract/api/map-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { type VenueAsset, venueChange } from "#contract/api/venue-schemas.ts";
import { mapMessages } from "#contract/messages/maps.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type TileId, WORLD } from "#core/geo/web-mercator.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { AreaGrid, MapTile } from "#model/maps/fetch-maps.ts";
import type { SiteAnchor } from "#model/site/site-anchor.ts";
import type { DataFolder, StoredDocument } from "#runtime/storage/data-folder.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { AssetStore } from "./asset-store.ts";
import type { offlineTask } from "./maps/offline-thread.ts";
import { checkTileAddress } from "./maps/tile-address.ts";
import { TileReader } from "./maps/tile-reader.ts";
import { pictureFormatOf } from "./read/picture-format.ts";
import type { VenueStore } from "./venue-store.ts";

const OFFLINE_THREAD = new URL("./maps/offline-thread.js", import.meta.url);
const FORMAT = 1;
const OWNER_ONLY = 0o600;
const NAME_LENGTH = 60;
/** What most servers offer. */
const ADDRESS_MAX_ZOOM = { imagery: 19, terrain: 15 };
/** Tiles of heights are all decoded at once. */
const MOST_AREA_TILES = { pictures: 100, heights: 81 };

/** Tile addresses by id. They may hold keys, so they are kept apart from the venue. */
const storedAddresses = z.record(z.string(), z.string());
type Addresses = z.infer<typeof storedAddresses>;

interface Parts {
  store: VenueStore;
  assetStore: AssetStore;
  anchor: SiteAnchor;
}

/** The venue's maps as tiles, whether from a file or an address. */
export class MapLibrary {
  readonly #parts: Parts;
  readonly #document: StoredDocument<Addresses>;
  readonly #addresses: Map<string, string>;
  readonly #reader = new TileReader();
  readonly #mutex = new Mutex();
  readonly #progress = new Map<string, number>();

  static async open(data: DataFolder, parts: Parts): Promise<MapLibrary> {
    return new MapLibrary(await data.open("map-addresses.json", FORMAT, storedAddresses, {}, OWNER_ONLY), parts);
  }

  private constructor(document: StoredDocument<Addresses>, parts: Parts) {
    this.#document = document;
    this.#addresses = new Map(Object.entries(document.initial ?? {}));
    this.#parts = parts;
  }

  get offlineJobs(): Array<{ mapId: string; progress: number }> {
    return Array.from(this.#progress, ([mapId, progress]) => ({ mapId, progress }));
  }

  async add({ assetId, url, ...settings }: NewMap): Promise<VenueMap> {
    if ((assetId === undefined) === (url === undefined)) throw new RequestFailure(400, mapMessages.mapNeedsOneSource());
    const asset = assetId === undefined ? undefined : this.#parts.store.asset(assetId);
    const address = url === undefined ? null : { id: randomUUID(), host: checkTileAddress(url) };
    const { minZoom = 0, maxZoom, attribution = "", heightEncoding = null } = asset?.map ?? {};
    const map = parseRequest(venueMap, {
      ...{ id: randomUUID(), name: (asset?.filename ?? address?.host)?.slice(0, NAME_LENGTH) },
      ...{ assetId: assetId ?? null, address, bounds: asset?.bounds ?? WORLD, datum: "wgs84" },
      ...{ attribution, heightEncoding, minZoom },
      maxZoom: maxZoom ?? ADDRESS_MAX_ZOOM[settings.heightEncoding ? "terrain" : "imagery"],
      ...settings,
    });
    if (address && url) await this.#document.save(Object.fromEntries(this.#addresses.set(address.id, url)));
    await this.#changeMaps((maps) => [...maps, map]);
    return map;
  }

  /** `sourceId` is an asset's, or that of an address that the venue fetches from. */
  async tile(sourceId: string, id: TileId, signal: AbortSignal): Promise<MapTile | undefined> {
    if (Math.max(id.x, id.y) >= 2 ** id.z) return undefined;
    const map = this.#parts.store.current.maps.find((one) => !one.assetId && one.address?.id === sourceId);
    if (!map) return this.#storedTile(sourceId, id, signal);
    return id.z < map.minZoom || id.z > map.maxZoom ? undefined : this.#tileOf(map, id, signal);
  }

  async tiles(map: VenueMap, grid: AreaGrid, signal: AbortSignal, most = MOST_AREA_TILES.pictures): Promise<MapTile[]> {
    const { tilesFor } = await import("./maps/map-areas.ts");
    return tilesFor(map, grid, most, (id) => this.#tileOf(map, id, signal));
  }

  async heights(map: VenueMap, grid: AreaGrid, signal: AbortSignal): Promise<Float32Array> {
    return this.#reader.heights(map, await this.tiles(map, grid, signal, MOST_AREA_TILES.heights), grid);
  }

  /** The map changes only once all its tiles are stored. */
  async keepOffline(id: string, request: z.output<typeof offlineRequest>, signal: AbortSignal): Promise<VenueAsset> {
    const { store, assetStore, anchor } = this.#parts;
    const { offlineArea } = await import("./maps/map-areas.ts");
    await anchor.require();
    const map = mapWithId(store.current.maps, id);
    const { name, attribution, maxZoom } = map;
    const template = this.#templateOf(map);
    if (!anchor.current) throw new RequestFailure(409, mapMessages.offlineNeedsAnchor());
    if (this.#progress.has(id)) throw new RequestFailure(409, mapMessages.offlineUnderWay({ name }));
    const wanted = { ...map, maxZoom: Math.max(map.minZoom, request.maxZoom ?? maxZoom) };
    const { bounds, tiles } = offlineArea(wanted, anchor.current, request.radiusM);
    const metadata = { name, attribution, bounds: `${[bounds.west, bounds.south, bounds.east, bounds.north]}` };

    const onProgress = (share: number): void => void this.#progress.set(id, share);
    onProgress(0);
    const asset = await assetStore
      .inScratch(async (folder) => {
        const path = join(folder, "area.mbtiles");
        await runInThread<typeof offlineTask>(
          OFFLINE_THREAD,
          { template, tiles, metadata, path },
          { signal, onProgress },
        );
        const label = { kind: "map", filename: `${name}.mbtiles` } as const;
        return assetStore.receive(label, createReadStream(path), signal, (...kept) => store.addAsset(...kept));
      })
      .finally(() => this.#progress.delete(id));
    const stored = { assetId: asset.id, bounds, maxZoom: asset.map?.maxZoom ?? maxZoom };
    await this.#changeMaps((maps) =>
      maps.with(maps.indexOf(mapWithId(maps, id)), { ...mapWithId(maps, id), ...stored }),
    );
    return asset;
  }

  close(): void {
    this.#reader.stop();
  }

  async #tileOf(map: VenueMap, id: TileId, signal: AbortSignal): Promise<MapTile | undefined> {
    if (map.assetId) return this.#storedTile(map.assetId, id, signal);
    const { fetchTile } = await import("./maps/fetch-tile.ts");
    return mapTileOf(id, await fetchTile(this.#templateOf(map), id));
  }

  async #storedTile(assetId: string, id: TileId, signal: AbortSignal): Promise<MapTile | undefined> {
    const { map, filename, sizeBytes } = this.#parts.store.asset(assetId);
    if (!map) throw new RequestFailure(404, mapMessages.notAMap());
    if (id.z < map.minZoom || id.z > map.maxZoom) return undefined;
    const location = { path: this.#parts.assetStore.pathOf(assetId), filename, sizeBytes };
    return mapTileOf(id, await this.#reader.tile(location, id, signal));
  }

  #templateOf({ address, name }: VenueMap): string {
    const template = address && this.#addresses.get(address.id);
    if (!template) throw new RequestFailure(409, mapMessages.mapAddressMissing({ name }));
    return template;
  }

  #changeMaps(edit: (maps: VenueMap[]) => VenueMap[]): Promise<unknown> {
    const { store } = this.#parts;
    return this.#mutex.run(async () => {
      await store.catchUp();
      const { maps, revision } = store.current;
      return store.change(parseRequest(venueChange, { maps: edit(maps) }), revision);
    });
  }
}

function mapWithId(maps: VenueMap[], id: string): VenueMap {
  const map = maps.find((one) => one.id === id);
  if (!map) throw new RequestFailure(404, mapMessages.noSuchMap());
  return map;
}

function mapTileOf(id: TileId, bytes: Uint8Array | undefined): MapTile | undefined {
  return bytes && { ...id, contentType: `image/${pictureFormatOf(bytes)?.extension}`, bytes };
}
