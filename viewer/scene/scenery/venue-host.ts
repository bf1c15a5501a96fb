import type { HeightMap } from "#model/terrain/height-map.ts";
import type { Sky } from "../sky/sky.ts";

/** What the parts of the venue need of the stage that they stand on. */
export interface VenueHost {
  sky: Sky;
  urlOf(assetId: string): string;
  heightsOf(assetId: string): Promise<HeightMap>;
  /** Without an error, whatever went wrong with this asset is over. */
  report(assetId: string, error?: unknown): void;
  onChange(): void;
}
