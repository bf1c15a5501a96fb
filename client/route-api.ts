import type { CreatedRoute, RouteOptions, RoutePreview } from "#contract/api/route-schemas.ts";
import type { Cancellable } from "./http.ts";
import { VenueApi } from "./venue-api.ts";

/** The part of `Api` that turns GPS tracks into shows. An untimed track without `speedMps` is refused with 422. */
export class RouteApi extends VenueApi {
  /** Stores nothing. */
  previewRoute(file: Blob | Uint8Array, query: RouteOptions = {}, { signal }: Cancellable = {}): Promise<RoutePreview> {
    return this.http.json("POST", "/routes/preview", { file, query, signal });
  }

  createRoute(file: Blob | Uint8Array, query: RouteOptions = {}, { signal }: Cancellable = {}): Promise<CreatedRoute> {
    return this.http.json("POST", "/routes", { file, query, signal });
  }
}
