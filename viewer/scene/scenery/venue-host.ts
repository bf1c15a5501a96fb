import type { HeightMap } from "#model/terrain/height-map.ts";
import type { Sky } from "../sky/sky.ts";

/** What the ground and the models need from the scenery that holds them. */
export interface VenueHost {
  sky: Sky;
  urlOf(assetId: string): string;
  heightsOf(assetId: string): Promise<HeightMap>;
  /** With no error, it clears the asset's last one. */
  report(assetId: string, error?: unknown): void;
  onChange(): void;
}
