import type { HeightMap } from "#model/terrain/height-map.ts";
import type { MapHost } from "../maps/map-host.ts";

/** What the ground and the models need from the scenery that holds them. */
export interface VenueHost extends MapHost {
  urlOf(assetId: string): string;
  heightsOf(assetId: string): Promise<HeightMap>;
  /** With no error, it clears the asset's last one. */
  report(assetId: string, error?: unknown): void;
}
