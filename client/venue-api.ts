import type { Terrain, Venue, VenueAsset, VenueChange } from "#contract/api/venue-schemas.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { unpackHeightMap } from "#model/terrain/height-map.ts";
import type { Cancellable } from "./http.ts";
import { ifMatch } from "./http.ts";
import { ShowControlApi } from "./show-control-api.ts";

/** The part of `Api` that concerns the venue's scenery. */
export class VenueApi extends ShowControlApi {
  getVenue(): Promise<Venue> {
    return this.http.json("GET", "/venue");
  }

  /** With `revision`, it is refused with 412 if someone else has changed the venue since. */
  patchVenue(change: VenueChange, { revision }: { revision?: number } = {}): Promise<Venue> {
    return this.http.json("PATCH", "/venue", { body: change, headers: ifMatch(revision) });
  }

  /** Several files go in one ZIP. */
  addAsset(
    file: Blob | Uint8Array,
    query: { kind: VenueAsset["kind"]; filename?: string },
    { signal }: Cancellable = {},
  ): Promise<VenueAsset> {
    return this.http.json("POST", "/venue/assets", { file, query, signal });
  }

  /** Where `addAsset` posts to, for an upload that reports its progress. */
  addAssetUrl(query: { kind: VenueAsset["kind"]; filename?: string }): string {
    return this.http.urlOf("/venue/assets", query).href;
  }

  /** 409 while the venue uses it. */
  deleteAsset(id: string): Promise<VenueAsset> {
    return this.http.json("DELETE", `/venue/assets/${encodeURIComponent(id)}`);
  }

  /** The heights of the venue's `terrain`, by stage position. */
  async getHeightField(terrain: Terrain, { signal }: Cancellable = {}): Promise<HeightField> {
    const response = await this.http.send("GET", `/venue/heights/${encodeURIComponent(terrain.assetId)}`, { signal });
    return new HeightField(unpackHeightMap(new Uint8Array(await response.arrayBuffer())), terrain);
  }

  /** Of its main file. Files that this one names lie beside it. */
  assetUrl({ id, path }: Pick<VenueAsset, "id" | "path">): string {
    const file = path.split("/").map(encodeURIComponent).join("/");
    return this.http.urlOf(`/venue/assets/${encodeURIComponent(id)}/${file}`).href;
  }
}
