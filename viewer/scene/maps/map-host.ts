import type { VenueMap } from "#contract/api/map-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { TileId } from "#core/geo/web-mercator.ts";
import type { Sky } from "../sky/sky.ts";
import type { MapUniforms } from "./map-paint.ts";

/** What the maps need from the scenery that holds them. */
export interface MapHost {
  sky: Sky;
  tileUrlOf(map: VenueMap, tile: TileId): string;
  /** Null if none is set, and undefined until first received. */
  anchor(): GeoPoint | null | undefined;
  heightPx(): number;
  /** With no message, it clears the key's last one. */
  say(key: string, message: { name: string; text(): string } | undefined): void;
  onChange(): void;
}

/** What the maps are painted on. */
export interface MapGround {
  readonly mapUniforms: MapUniforms;
  /** The square that the sheets cover, if any is painted. */
  showMap(square: { xM: number; zM: number; sideM: number } | undefined): void;
}
