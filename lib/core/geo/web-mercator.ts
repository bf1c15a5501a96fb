// The tile grid of web maps. Tile coordinates are fractional: x counts from the west, y from the north.
import { EQUATOR_RADIUS_M } from "./stage-projection.ts";
import { RADIANS_PER_DEGREE } from "./units.ts";

export const MOST_ZOOM = 24;
/** Where the square world ends. */
const MOST_LATITUDE = 85.051128779;

export interface LatLon {
  latitude: number;
  longitude: number;
}

/** In degrees. Across the 180th meridian, `east` is less than `west`. */
export type Bounds = Record<"west" | "south" | "east" | "north", number>;
export type TileId = Record<"z" | "x" | "y", number>;

export const WORLD: Bounds = { west: -180, south: -MOST_LATITUDE, east: 180, north: MOST_LATITUDE };

export function tilePointOf({ latitude, longitude }: LatLon, z: number): { x: number; y: number } {
  const latitudeRad = Math.max(-MOST_LATITUDE, Math.min(MOST_LATITUDE, latitude)) * RADIANS_PER_DEGREE;
  return {
    x: ((longitude + 180) / 360) * 2 ** z,
    y: ((1 - Math.asinh(Math.tan(latitudeRad)) / Math.PI) / 2) * 2 ** z,
  };
}

/** The inverse of `tilePointOf`. Whole numbers give a tile's north-west corner. */
export function latLonOf({ z, x, y }: TileId): LatLon {
  return {
    latitude: Math.atan(Math.sinh(Math.PI * (1 - (2 * y) / 2 ** z))) / RADIANS_PER_DEGREE,
    longitude: (x / 2 ** z) * 360 - 180,
  };
}

export function tileBounds({ z, x, y }: TileId): Bounds {
  const [first, last] = [latLonOf({ z, x, y }), latLonOf({ z, x: x + 1, y: y + 1 })];
  return { west: first.longitude, south: last.latitude, east: last.longitude, north: first.latitude };
}

/** The least zoom at which a 256-pixel tile's pixels are no larger than `pixelM` on the ground. */
export function zoomFor(pixelM: number, latitude: number): number {
  const worldM = 2 * Math.PI * EQUATOR_RADIUS_M * Math.cos(latitude * RADIANS_PER_DEGREE);
  return Math.max(0, Math.min(MOST_ZOOM, Math.ceil(Math.log2(worldM / 256 / pixelM))));
}

export function widthDegOf({ west, east }: Bounds): number {
  return east - west + (east < west ? 360 : 0);
}

/** Within ±180. */
export function wrappedLongitude(longitude: number): number {
  return Math.abs(longitude) <= 180 ? longitude : longitude - 360 * Math.round(longitude / 360);
}

/** The tiles that touch an area: the north-west one, and how many there are each way. */
export function tileRangeOf(bounds: Bounds, z: number): TileId & { columns: number; rows: number } {
  const first = tilePointOf({ latitude: bounds.north, longitude: bounds.west }, z);
  const last = tilePointOf({ latitude: bounds.south, longitude: bounds.west + widthDegOf(bounds) }, z);
  const [x, y] = [Math.floor(first.x), Math.floor(first.y)];
  const count = (span: number): number => Math.max(1, Math.min(2 ** z, Math.ceil(span)));
  return { z, x, y, columns: count(last.x - x), rows: count(last.y - y) };
}

export function tilesOver(bounds: Bounds, z: number): TileId[] {
  const { x, y, columns, rows } = tileRangeOf(bounds, z);
  return Array.from({ length: columns * rows }, (_, at) => ({
    z,
    x: (x + (at % columns)) % 2 ** z,
    y: y + Math.floor(at / columns),
  }));
}

/** The place itself if it is inside. */
export function nearestIn(bounds: Bounds, { latitude, longitude }: LatLon): LatLon {
  const halfDeg = widthDegOf(bounds) / 2;
  const fromMiddleDeg = wrappedLongitude(longitude - bounds.west - halfDeg);
  return {
    latitude: Math.max(bounds.south, Math.min(bounds.north, latitude)),
    longitude: Math.abs(fromMiddleDeg) <= halfDeg ? longitude : fromMiddleDeg < 0 ? bounds.west : bounds.east,
  };
}
