import type { MapFacts } from "#contract/api/map-schemas.ts";
import { LONGEST_ATTRIBUTION, mapBounds } from "#contract/api/map-schemas.ts";
import { mapMessages } from "#contract/messages/maps.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { Bounds, TileId } from "#core/geo/web-mercator.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { pictureFormatOf } from "../../read/picture-format.ts";
import { isVectorTile } from "./vector-tile.ts";

const ENTITIES: Record<string, string> = { copy: "©", amp: "&", nbsp: " ", lt: "<", gt: ">", quot: '"', mdash: "—" };

/** The map is the first `sizeBytes` of the file at `path`. */
export interface MapLocation {
  path: string;
  filename: string;
  sizeBytes: number;
}

export interface MapDescription {
  bounds: Bounds;
  map: Omit<MapFacts, "format">;
  warnings: CodedMessage[];
}

/** A map that is read by ranges. It holds no file open between calls, so Windows can delete or replace it. */
export interface MapFile {
  /** Checks an upload, and appends whatever `tile` will need. Refuses with an `ImportError`. */
  prepare(): Promise<MapDescription>;
  tile(id: TileId): Promise<Uint8Array | undefined>;
}

/** Refuses a map by a sample of its tiles, since metadata is often missing. */
export function checkIsPicture(tile: Uint8Array, filename: string): void {
  if (pictureFormatOf(tile)) return;
  if (isVectorTile(tile)) throw new ImportError(filename, mapMessages.mapIsVector());
  throw new Error("A tile is not a picture.");
}

/** Undefined unless the numbers are an area. World maps overshoot the edges by rounding. */
export function boundsFrom(numbers: number[]): Bounds | undefined {
  const [west, south, east, north] = numbers.map((value) =>
    Math.abs(Math.abs(value) - 180) < 1e-3 ? Math.sign(value) * 180 : value,
  );
  return south < north && west !== east ? mapBounds.safeParse({ west, south, east, north }).data : undefined;
}

/** From the metadata that PMTiles and MBTiles share. An attribution is usually HTML. */
export function factsFrom(metadata: Record<string, unknown>): Pick<MapFacts, "attribution" | "heightEncoding"> {
  const { attribution, encoding } = metadata;
  const text = (typeof attribution === "string" ? attribution : "")
    .replace(/<[^<>]*>/g, " ")
    .replace(/&(\w+);/g, (entity, name: string) => (Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : entity))
    .replace(/&#(\d{1,5});/g, (_, code: string) => String.fromCodePoint(Number(code)));
  return {
    attribution: text.replace(/\s+/g, " ").trim().slice(0, LONGEST_ATTRIBUTION),
    heightEncoding: encoding === "terrarium" ? "terrarium" : encoding === "mapbox" ? "terrainRgb" : null,
  };
}
