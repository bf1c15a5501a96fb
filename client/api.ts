import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { LimitsInput } from "#contract/api/limit-schemas.ts";
import type { VenueMap } from "#contract/api/map-schemas.ts";
import type { Terrain, VenueAsset } from "#contract/api/venue-schemas.ts";
import { ENDPOINT_LIST, type EndpointName } from "#contract/endpoints/table.ts";
import type { Fence, Limits } from "#contract/limits/safety-limits.ts";
import type { StationLabel } from "#contract/stream/station-label.ts";
import { columnOf } from "#core/drones/columns.ts";
import type { TileId } from "#core/geo/web-mercator.ts";
import { tileSourceOf } from "#model/maps/map-source.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { unpackHeightMap } from "#model/terrain/height-map.ts";
import { ApiError, type Cancellable, type EndpointAnswer, type EndpointInput, Http } from "./http.ts";
import { type AssetQuery, SIGNATURES } from "./signatures.ts";

const MOST_TRIES = 20;

/** A show's drones at one time, by ascending id. Those that have no position then are left out. */
export interface Poses {
  ids: Uint16Array;
  /** x (north), y (east), z (up) for each drone. */
  positionsCm: Float32Array;
  /** Roll, pitch, yaw for each drone. */
  attitudesDeg: Float32Array;
  /** Red, green, blue, brightness for each drone. */
  colors: Uint8Array;
}

type Signatures = typeof SIGNATURES;
type InputArgument<Name extends EndpointName> =
  Record<never, never> extends EndpointInput<Name> ? [input?: EndpointInput<Name>] : [input: EndpointInput<Name>];
/** These have a method in the class below, or none. */
type Handwritten = "getPoses" | "getReport" | "getHeightField" | "forgetDropZone" | "signOut" | "openStream";

type EndpointMethods = {
  [Name in keyof Signatures]: (...args: Parameters<Signatures[Name]>) => Promise<EndpointAnswer<Name>>;
} & {
  [Name in Exclude<EndpointName, keyof Signatures | Handwritten>]: (
    ...args: InputArgument<Name>
  ) => Promise<EndpointAnswer<Name>>;
};

export interface Api extends EndpointMethods {}

/**
 * A method for every endpoint, each resolving to its JSON and rejecting with an `ApiError`. Opens no stream.
 * Only those that do more than one plain request are written out here.
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the static block defines the interface's methods
export class Api {
  static {
    const signatures: { [Name in EndpointName]?: (...args: never[]) => object } = SIGNATURES;
    for (const [name, { isWebSocket }] of ENDPOINT_LIST) {
      if (isWebSocket || Object.hasOwn(Api.prototype, name)) continue;
      const inputOf = signatures[name] ?? ((input = {}) => input);
      function method(this: Api, ...args: never[]): Promise<unknown> {
        return this.http.call(name, inputOf(...args) as EndpointInput<typeof name>);
      }
      Object.defineProperty(Api.prototype, name, { value: method, writable: true, configurable: true });
    }
  }

  protected readonly http: Http;

  constructor(gatewayUrl: string, { token, station }: { token?: string | undefined; station?: StationLabel } = {}) {
    this.http = new Http(gatewayUrl, token, station);
  }

  /** What `sampleShow` gives, as arrays: for large shows, or many times over. */
  async getPoses(id: string, timeS: number, { signal }: Cancellable = {}): Promise<Poses> {
    const response = await this.http.call("getPoses", { params: { id }, query: { timeS }, signal });
    // Nothing else in `Api` needs protobuf, so a page that keeps its stream in a worker does not load it twice.
    const { decodeSample } = await import("./decode-sample.ts");
    const sample = decodeSample(new Uint8Array(await response.arrayBuffer()));
    return {
      ids: columnOf(Uint16Array, sample.ids),
      positionsCm: columnOf(Float32Array, sample.positionsCm),
      attitudesDeg: columnOf(Float32Array, sample.attitudesDeg),
      // Copied to align it, so that a colour can be read as one 32-bit word, as a frame's can.
      colors: sample.colors.slice(),
    };
  }

  /** The check against the show's own limits, as one HTML page. */
  async getReport(id: string, { signal, language }: Cancellable & { language?: "en" | "zh" } = {}): Promise<string> {
    return (await this.http.call("getReport", { params: { id }, query: { language }, signal })).text();
  }

  /** The heights of the venue's `terrain`, by stage position. */
  async getHeightField(terrain: Terrain, { signal }: Cancellable = {}): Promise<HeightField> {
    const response = await this.http.call("getHeightField", { params: { id: terrain.assetId }, signal });
    return new HeightField(unpackHeightMap(new Uint8Array(await response.arrayBuffer())), terrain);
  }

  /** Takes it out of the report. */
  async forgetDropZone(showId: string): Promise<void> {
    await this.http.call("forgetDropZone", { params: { id: showId } });
  }

  async signOut(): Promise<void> {
    await this.http.call("signOut", {});
  }

  /** A show's limits, or without `showId` the live ones, with the revision that their ETag names. */
  async getRevisedLimits(showId?: string): Promise<{ limits: Limits; revision: number }> {
    const response = await (showId === undefined
      ? this.http.request("getLiveLimits", {})
      : this.http.request("getShowLimits", { params: { id: showId } }));
    const revision = Number(response.headers.get("etag")?.replace(/\D/g, ""));
    return { limits: (await response.json()) as Limits, revision };
  }

  /** Loses nobody's fences: if someone else changes the limits meanwhile, `edit` is called again with their list. */
  async changeFences(edit: (fences: Fence[]) => LimitsInput["fences"], showId?: string): Promise<Limits> {
    for (let tries = 1; ; tries++) {
      const { limits, revision } = await this.getRevisedLimits(showId);
      const change = { fences: edit(limits.fences) };
      try {
        if (showId === undefined) return await this.patchLiveLimits(change, { revision });
        return await this.patchShowLimits(showId, change, { revision });
      } catch (error) {
        const isStale = error instanceof ApiError && error.status === 412 && error.details.code !== "siteSwitchedSince";
        if (!isStale || tries === MOST_TRIES) throw error;
      }
    }
  }

  /** For a link that downloads it. */
  siteUrl(id: string): string {
    return this.http.urlOf("exportSite", { params: { id } }).href;
  }

  /** Where `importShow` posts to, for an upload that reports its progress. */
  importUrl(query: ImportOptions): string {
    return this.http.urlOf("importShow", { query }).href;
  }

  /** For a link that downloads it. `ids` is a list such as `1,5-9`. */
  exportUrl(id: string, format: string, ids?: string): string {
    return this.http.urlOf("exportShow", { params: { id }, query: { format, ids } }).href;
  }

  /** For a link that downloads a show's DMX take. */
  dmxTakeUrl(id: string): string {
    return this.http.urlOf("downloadDmxTake", { params: { id } }).href;
  }

  /** Where `addAsset` posts to, for an upload that reports its progress. */
  addAssetUrl(query: AssetQuery): string {
    return this.http.urlOf("addAsset", { query }).href;
  }

  /** Where `importRig` posts to, for an upload that reports its progress. */
  importRigUrl(filename: string): string {
    return this.http.urlOf("importRig", { query: { filename } }).href;
  }

  /** A picture, or 204 where the map has none. */
  mapTileUrl(map: VenueMap, tile: TileId): string {
    return this.http.urlOf("getMapTile", { params: { ...tile, id: tileSourceOf(map) } }).href;
  }

  /** Of its main file. Files that this one names lie beside it. */
  assetUrl({ id, path }: Pick<VenueAsset, "id" | "path">): string {
    return this.http.urlOf("getAssetFile", { params: { id, "*": path } }).href;
  }
}
