import type { VenueMap } from "#contract/api/map-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { TileId } from "#core/geo/web-mercator.ts";
import type { HeightMap } from "#model/terrain/height-map.ts";
import type { Sky } from "../sky/sky.ts";
import type { AssetMessage } from "./asset-error.ts";

/** What the ground, the maps and the models need from the scenery that holds them. */
export interface VenueHost {
  sky: Sky;
  urlOf(assetId: string): string;
  heightsOf(assetId: string): Promise<HeightMap>;
  tileUrlOf(map: VenueMap, tile: TileId): string;
  /** Null if none is set, and undefined until first received. */
  anchor(): GeoPoint | null | undefined;
  heightPx(): number;
  /** With no message, it clears the key's last one. */
  say(key: string, message: AssetMessage | undefined): void;
  /** With no error, it clears the asset's last one. */
  report(assetId: string, error?: unknown): void;
  onChange(): void;
}
