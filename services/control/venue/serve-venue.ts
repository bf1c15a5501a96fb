import { extname } from "node:path/posix";
import { json } from "node:stream/consumers";
import { parseRequest } from "#contract/api/parse-request.ts";
import { terrainSource } from "#contract/api/terrain-schemas.ts";
import { assetOptions, type Venue, venueChange } from "#contract/api/venue-schemas.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import { venueChangeCodec, venueCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { ASSET_LIMITS, tooLargeAsset } from "#model/site/asset-limits.ts";
import { SiteAnchor } from "#model/site/site-anchor.ts";
import { VenueService, VenueStateSchema } from "#proto";
import { type FileAnswer, FilePort } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { AssetStore } from "./asset-store.ts";
import { answeredTileset, storedTileset } from "./geoid-offset.ts";
import { adoptTerrainMap, makeTerrain } from "./make-terrain.ts";
import { MapLibrary } from "./map-library.ts";
import { withDistanceNote } from "./maps/distance-note.ts";
import { HEIGHTS_PATH } from "./pack/asset-paths.ts";
import { serveMaps } from "./serve-maps.ts";
import { VenueStore } from "./venue-store.ts";

const LONGEST_FILENAME = 200;
/** No type here can run as a page or a script, and every other file is plain bytes. */
const CONTENT_TYPES = new Map([
  [".glb", "model/gltf-binary"],
  [".json", "application/json"],
  [".png", "image/png"],
  [".jpg", "image/jpeg"],
  [".jpeg", "image/jpeg"],
  [".webp", "image/webp"],
]);

/** Stores the venue and its assets, and publishes the venue. Returns the function that closes the asset port. */
export async function serveVenue(
  context: ServiceContext,
  serveMore: (files: FilePort, store: VenueStore, assetStore: AssetStore) => void,
): Promise<() => void> {
  const { bus, data, every, peers } = context;
  const anchor = await SiteAnchor.open(context);
  const store = await VenueStore.open(data, anchor);
  // The geoid takes a moment to load, in which a later venue must not overtake an earlier one.
  const inOrder = new Mutex();
  const toWire = (venue: Venue) =>
    inOrder.run(async () => {
      const assets = venue.assets.map((asset) => withDistanceNote(asset, anchor.current));
      return venueCodec.toWire({ ...venue, assets, tileset: await answeredTileset(venue.tileset, anchor.current) });
    });
  const publish = (): void => void toWire(store.current).then((venue) => bus.publish(VenueStateSchema, { venue }));
  store.onChange = publish;
  const assetStore = new AssetStore(data);
  await assetStore.discardIncoming();

  const files = new FilePort(context, "control");
  const maps = await MapLibrary.open(data, { store, assetStore, anchor });
  serveAssets(files, store, assetStore, anchor);
  serveMaps(files, maps, (map, signal) => adoptTerrainMap({ bus, store, assetStore }, map, signal));
  serveMore(files, store, assetStore);
  files.handle("make-terrain", async ({ query, body, signal }) => {
    const ifRevision = query.has("ifRevision") ? Number(query.get("ifRevision")) : undefined;
    const source = parseRequest(terrainSource, await json(body));
    return { json: await makeTerrain({ bus, store, assetStore }, source, { ifRevision, signal }) };
  });
  await files.listen();

  bus.respond(VenueService.method.changeVenue, async (request, deadline) => {
    const { ifRevision, ...given } = venueChangeCodec.fromWire(request);
    const change = parseRequest(venueChange, given);
    if (change.tileset) change.tileset = storedTileset(change.tileset);
    const venue = await store.change(change, ifRevision, deadline);
    if (venue.tileset?.geoidOffsetM === null) await anchor.refresh();
    return { venue: await toWire(venue) };
  });
  every(HEARTBEAT_MS, () => {
    publish();
    void store.followAnchor();
  });
  bus.onConnect(publish);
  peers.onNewcomer(publish);
  publish();
  return () => {
    files.close();
    maps.close();
  };
}

function serveAssets(files: FilePort, store: VenueStore, assetStore: AssetStore, anchor: SiteAnchor): void {
  const idIn = (query: URLSearchParams): string => query.get("id") ?? "";
  const fileAnswer = async (id: string, path: string): Promise<FileAnswer> => {
    const { sizeBytes, body } = await assetStore.open(store.asset(id), path);
    const headers = {
      "content-type": CONTENT_TYPES.get(extname(path).toLowerCase()) ?? "application/octet-stream",
      "content-length": String(sizeBytes),
      // An id is its content's hash. Private, since a shared cache would hand it out without sign-in.
      "cache-control": "private, max-age=31536000, immutable",
    };
    return { headers, body };
  };

  files.handle("add-asset", async ({ query, body, signal }) => {
    const { kind, filename: given } = parseRequest(assetOptions, Object.fromEntries(query));
    const filename = given?.split(/[/\\]/).at(-1)?.trim().slice(0, LONGEST_FILENAME) || kind;
    const chunks = limitedBody(body, ASSET_LIMITS[kind].uploadBytes, tooLargeAsset(kind));
    const added = await assetStore.receive({ kind, filename }, chunks, signal, (asset, storeFile) =>
      store.addAsset(asset, storeFile),
    );
    if (added.bounds) await anchor.refresh();
    return { status: 201, json: withDistanceNote(added, anchor.current) };
  });
  files.handle("delete-asset", async ({ query }) => ({
    json: await store.removeAsset(idIn(query), () => assetStore.remove(idIn(query))),
  }));
  files.handle("get-file", ({ query }) => fileAnswer(idIn(query), query.get("path") ?? ""));
  files.handle("get-heights", async ({ query }) => {
    const { id, kind, filename } = store.asset(idIn(query));
    if (kind !== "heightMap") throw new RequestFailure(404, venueMessages.assetHasNoHeights({ filename }));
    return fileAnswer(id, HEIGHTS_PATH);
  });
}
